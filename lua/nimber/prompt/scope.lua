-- The names that the prompt offers: `nim`, its functions and games, and a few of its own.
local failure = require "nimber.failure"
local help = require "nimber.prompt.help"
local nim = require "nim"
local output = require "nimber.write.output"
local read_game = require "nimber.read.game"
local script = require "nimber.read.script"

---@param misere boolean? Whether the games are played so.
---@return table
return function(misere)
  local scope, last_file = { nim = nim }, nil

  function scope.help(topic)
    output.show(help(topic))
  end

  function scope.use(named)
    if type(named) ~= "string" then
      failure.raise 'use takes a file or a game\'s name, as in use "rule.lua"'
    elseif not script.is_path(named) then
      scope.game = read_game(named, misere)
      return scope.game
    end
    last_file = named
    local result = script.load(named, scope)()
    if nim.type(result) == "game" then
      result = read_game(result, misere)
      scope.game = result
    end
    return result
  end

  function scope.reload()
    return scope.use(last_file or failure.raise 'there is no file to reload; first use "rule.lua"')
  end

  function scope.quit()
    output.finish()
    os.exit(0)
  end
  scope.exit = scope.quit

  return setmetatable(scope, {
    __index = function(_, name)
      if _G[name] ~= nil or type(name) ~= "string" then
        return _G[name]
      end
      local game = nim.games[name]
      return game and read_game(game, misere) or nim[name]
    end,
  })
end
