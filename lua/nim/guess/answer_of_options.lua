-- The answer of a state, from the answers of what its moves leave.

---@param is_seen table<nim.Answer, boolean> It is empty where no move is left.
---@param data nim.Sample
---@return nim.Answer
return function(is_seen, data)
  if next(is_seen) == nil and data.family.game.is_misere then
    return data.about == "grundy" and 1
  end
  local value = 0
  while is_seen[value] do
    value = value + 1
  end
  return data.about == "grundy" and value or not is_seen[true]
end
