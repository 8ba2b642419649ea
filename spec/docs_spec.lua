local examples = require "spec.support.examples"

local function pages()
  local listing <close> = assert(io.popen("find README.md docs -name '*.md' | sort"))
  local paths = {}
  for path in listing:lines() do
    paths[#paths + 1] = path
  end
  return paths
end

describe("the runner of examples", function()
  local function faults(code)
    return examples.run("Prose.\n```text\nerror()\n```\n```lua\n" .. code .. "\n```\n", "page.md")
  end

  it("accepts true claims", function()
    assert.same({}, faults("local x = 1\n```\n```lua\nprint(x, 2) --> 1   2\nprint(3) --> 3"))
    assert.same({}, faults("print('a\\nb') --> a\n--> b"))
    assert.same({}, faults("print(0)\nfor i = 1, 2 do\n  print(i)\nend\n--> 1\n--> 2"))
  end)

  it("names the line of a false claim", function()
    assert.matches("page.md:7:", faults("print(1) --> 1\nprint(1) --> 2")[1], 1, true)
    assert.equal(1, #faults("print('a\\nb') --> a"))
    assert.equal(1, #faults("local _ = 1 --> 1"))
  end)

  it("raises the errors of a page", function()
    assert.same({ false, "page.md:6: broken" }, { pcall(faults, "error('broken')") })
  end)
end)

describe("the manual's examples #slow #native", function()
  for _, path in ipairs(pages()) do
    it(path, function()
      local nim = require "nim"
      local settings = nim.configure {}
      finally(function()
        nim.configure(settings)
      end)
      local file <close> = assert(io.open(path))
      local faults = examples.run(file:read("a"), path)
      assert(#faults == 0, table.concat(faults, "\n"))
    end)
  end
end)
