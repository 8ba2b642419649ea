-- Property specs run a few rounds in `make test`, and many in `make soak`.
local soaking = os.getenv("NIM_SOAK") ~= nil

return function(quick, long)
  if soaking then
    return long
  end
  return quick
end
