-- Values by point, in nested tables: `at[n]`, `at[a][b]` and so on.
local point_map = {}

---@param at table
---@param point integer[]
---@param value any
function point_map.store(at, point, value)
  for index = 1, #point - 1 do
    at[point[index]] = at[point[index]] or {}
    at = at[point[index]]
  end
  at[point[#point]] = value
end

---What `store` has put under a point, or nil.
---@param at table
---@param point integer[]
---@return any
function point_map.lookup(at, point)
  for index = 1, #point do
    at = at[point[index]]
    if at == nil then
      return nil
    end
  end
  return at
end

return point_map
