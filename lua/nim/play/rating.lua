-- Elo ratings by a joint fit of Bradley and Terry's model, in which a player of strength s beats
-- one of strength t with probability 1 / (1 + e^(t - s)).
local SparseMatrix = require "nim.play.sparse_matrix"

local rating = {}

---@class nim.Pairing
---@field one integer The number of a player.
---@field other integer
---@field games number
---@field points number Of `one`: 1 for a win and a half for a draw.

local ELO_PER_STRENGTH = 400 / math.log(10)
local MEAN_ELO = 1500
local NORMAL_95 = 1.959964
-- Each player is credited with this many draws against strength 0, which keeps a perfect score
-- finite and joins groups that never met.
local PRIOR_GAMES = 0.5
local TOLERANCE = 1e-9

local function filled(count, value)
  local list = {}
  for index = 1, count do
    list[index] = value
  end
  return list
end

local function expected_score(advantage)
  return 1 / (1 + math.exp(-advantage))
end

-- Returns the gradient of the log-likelihood, and puts its negated Hessian into `information`.
local function differentiate(strengths, pairings, information)
  local gradient, prior_weights = {}, {}
  for player, strength in ipairs(strengths) do
    local expected = expected_score(strength)
    gradient[player] = PRIOR_GAMES * (0.5 - expected)
    prior_weights[player] = PRIOR_GAMES * expected * expected_score(-strength)
  end
  information:reset(prior_weights)
  for _, pairing in ipairs(pairings) do
    local one, other = pairing.one, pairing.other
    local advantage = strengths[one] - strengths[other]
    local expected = expected_score(advantage)
    local surprise = pairing.points - pairing.games * expected
    local weight = pairing.games * expected * expected_score(-advantage)
    gradient[one] = gradient[one] + surprise
    gradient[other] = gradient[other] - surprise
    information:couple(one, other, weight)
  end
  return gradient
end

-- Newton's method. The curvature of a logistic term changes by a factor of at most e^d when its
-- argument moves by d, so a step shortened to log(1 + d) always raises the likelihood.
local function most_likely_strengths(count, pairings)
  local strengths, information = filled(count, 0), SparseMatrix.new(count, pairings)
  while true do
    local gradient = differentiate(strengths, pairings, information)
    information:factorise()
    local step = information:solve(gradient)
    local lowest, highest, gain = 0, 0, 0
    for player, change in ipairs(step) do
      lowest, highest = math.min(lowest, change), math.max(highest, change)
      gain = gain + change * gradient[player]
    end
    local span = highest - lowest
    local scale = span < 1e-3 and 1 or math.log(1 + span) / span
    for player, change in ipairs(step) do
      strengths[player] = strengths[player] + scale * change
    end
    if gain < TOLERANCE then
      return strengths, information
    end
  end
end

local function mean_of(numbers)
  local mean = 0
  for _, number in ipairs(numbers) do
    mean = mean + number / #numbers
  end
  return mean
end

-- The variance of each player's strength less the mean of all.
local function variances_of(count, information)
  local variances = information:inverse_diagonal()
  local covariances_with_mean = information:solve(filled(count, 1 / count))
  local variance_of_mean = mean_of(covariances_with_mean)
  for player, covariance in ipairs(covariances_with_mean) do
    variances[player] = variances[player] - 2 * covariance + variance_of_mean
  end
  return variances
end

---Each player's rating, and the distance from it to either end of its 95% interval.
---@param count integer How many players there are.
---@param pairings nim.Pairing[]
---@return number[] ratings
---@return number[] margins
function rating.fit(count, pairings)
  local strengths, information = most_likely_strengths(count, pairings)
  local mean, variances = mean_of(strengths), variances_of(count, information)
  local ratings, margins = {}, {}
  for player, strength in ipairs(strengths) do
    ratings[player] = MEAN_ELO + (strength - mean) * ELO_PER_STRENGTH
    margins[player] = NORMAL_95 * math.sqrt(variances[player]) * ELO_PER_STRENGTH
  end
  return ratings, margins
end

return rating
