-- Words without regard to capitals, commas and the width of spaces.

---@param words string
---@return string
return function(words)
  return (words:lower():gsub("[%s,]+", " "):gsub("^ ", ""):gsub(" $", ""))
end
