-- The ways of writing numbers in which theorems are looked for, and their names.
local core = require "nim.core"

local numerations = {}

---@class nim.Numeration
---@field name string
---@field factor integer As in csrc/automata/numeration.h.
---@field is_ostrowski boolean
---@field digits integer
---@field places integer[] All that are below 2^63.

local OSTROWSKI_NAMES = { "zeckendorf", "pell" }
local OSTROWSKI_FACTORS = { zeckendorf = 1, fibonacci = 1, pell = 2 }

---@type table<string, nim.Numeration>
local by_name = {}

---@param factor integer?
---@param is_ostrowski boolean
---@return nim.Numeration? numeration Nil if there is none with that factor.
function numerations.get(factor, is_ostrowski)
  local digits = factor and factor + (is_ostrowski and 1 or 0)
  if not digits or digits < 2 or digits > core.MOST_DIGITS then
    return nil
  end
  local name = is_ostrowski and (OSTROWSKI_NAMES[factor] or ("ostrowski " .. factor))
    or "base " .. factor
  if not by_name[name] then
    local numeration =
      { name = name, factor = factor, is_ostrowski = is_ostrowski, digits = digits }
    numeration.places = core.places(numeration)
    by_name[name] = by_name[name] or numeration
  end
  return by_name[name]
end

numerations.BINARY = assert(numerations.get(2, false))

---Reads a name, or the number of a base.
---@param name string|number
---@return nim.Numeration?
function numerations.read(name)
  local word, number = tostring(math.tointeger(name) or name):lower():match("^(%a*) ?(%d*)$")
  if OSTROWSKI_FACTORS[word] and number == "" then
    return numerations.get(OSTROWSKI_FACTORS[word], true)
  end
  local is_known = word == "" or word == "base" or word == "ostrowski"
  return is_known and numerations.get(math.tointeger(number), word == "ostrowski") or nil
end

---The numeration that has just these places.
---@param places integer[]
---@return nim.Numeration?
function numerations.with_places(places)
  local second, wanted = places[2], table.concat(places, " ")
  for _, candidate in pairs({
    numerations.get(second, false),
    numerations.get(second, true),
    numerations.get(1, true),
  }) do
    if table.concat(candidate.places, " ") == wanted then
      return candidate
    end
  end
  return nil
end

---The digits of a natural number, highest first.
---@param numeration nim.Numeration
---@param number integer
---@return integer[]
function numerations.write(numeration, number)
  local digits = {}
  for index = #numeration.places, 1, -1 do
    local place = numeration.places[index]
    digits[#digits + 1] = (number >= place or digits[1]) and number // place or nil
    number = number % place
  end
  return digits
end

---How it reads in a sentence.
---@param numeration nim.Numeration
---@return string
function numerations.phrase(numeration)
  if not numeration.is_ostrowski then
    return numeration.name
  end
  local places = table.concat(numeration.places, ", ", 1, 5)
  return ("%s digits, with places %s, ..."):format(
    numeration.name:gsub("^%l", string.upper),
    places
  )
end

return numerations
