-- In each round, players with like scores meet; where it can be helped, not for a second time.

-- The search for pairs without a rematch could take exponential time.
local SEARCH_STEPS = 20000

-- By the share of points, so that sitting a round out neither helps nor hurts.
local function ranking(rows)
  local order, shares = {}, {}
  for number, row in ipairs(rows) do
    order[number] = number
    shares[number] = row.games > 0 and row.points / row.games or 0.5
  end
  table.sort(order, function(one, other)
    return shares[one] > shares[other] or shares[one] == shares[other] and one < other
  end)
  return order
end

-- The lowest of those who have played most sits out.
local function remove_bye(order, rows)
  local bye = #order
  for place = #order - 1, 1, -1 do
    if rows[order[place]].games > rows[order[bye]].games then
      bye = place
    end
  end
  return table.remove(order, bye)
end

-- Shifts only the players between the two places; table.insert would shift all that follow.
local function relocate(order, from, to)
  local player = order[from]
  if from > to then
    table.move(order, to, from - 1, to + 1)
  else
    table.move(order, from + 1, to, from)
  end
  order[to] = player
end

-- Reorders the list so that it is pairs that `may_meet`, each as near in rank as the rest allow.
local function pair_up(order, may_meet)
  local steps_left = math.max(SEARCH_STEPS, #order)
  local function pair_from(place)
    for partner = place + 1, #order do
      if steps_left == 0 then
        return false
      elseif may_meet(order[place], order[partner]) then
        steps_left = steps_left - 1
        relocate(order, partner, place + 1)
        if pair_from(place + 2) then
          return true
        end
        relocate(order, place + 1, partner)
      end
    end
    return place > #order
  end
  return pair_from(1)
end

local function games_between(scores, one, other)
  local tally = scores:between(one, other)
  return tally and tally.wins + tally.losses + tally.draws or 0
end

-- The least number of earlier games above `floor` that two players have had, the bye apart.
local function next_tolerance(scores, bye, floor)
  local least = math.huge
  for _, pairing in ipairs(scores:pairings()) do
    if pairing.games > floor and pairing.one ~= bye and pairing.other ~= bye then
      least = math.min(least, pairing.games)
    end
  end
  return least
end

local function pairs_of_round(scores)
  local order = ranking(scores.rows)
  local bye = #order % 2 == 1 and remove_bye(order, scores.rows)
  local tolerance = 0
  local function may_meet(one, other)
    return games_between(scores, one, other) <= tolerance
  end
  while tolerance < math.huge and not pair_up(order, may_meet) do
    tolerance = next_tolerance(scores, bye, tolerance)
  end
  return order
end

---@type nim.Format
return {
  meetings = function(count)
    return count // 2
  end,

  default_rounds = function(count)
    return math.ceil(math.log(count, 2))
  end,

  run = function(event)
    for _ = 1, event.rounds do
      event:next_round()
      local order = pairs_of_round(event.scores)
      for place = 1, #order, 2 do
        event:meet(order[place], order[place + 1])
      end
    end
  end,
}
