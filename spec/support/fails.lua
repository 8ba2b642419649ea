-- Asserts that a function raises an error whose message holds each of the given texts.
return function(action, ...)
  assert(select("#", ...) > 0, "say which error is expected")
  local ok, message = pcall(action)
  assert(not ok, "no error was raised")
  assert(type(message) == "string", "the error is not a string")
  for _, text in ipairs({ ... }) do
    assert(message:find(text, 1, true), ("%q is missing from: %s"):format(text, message))
  end
end
