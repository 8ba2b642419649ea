---The keys of a table in rising order, so that no result depends on the order of `pairs`.
---@generic K
---@param set table<K, any> Its keys are all numbers, or all strings.
---@return K[]
return function(set)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end
