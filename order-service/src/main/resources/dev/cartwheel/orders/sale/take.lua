local version, key, customer, units, now = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), tonumber(ARGV[5])
local sale = redis.call('HMGET', state, 'version', 'opens', 'closes', 'limit', 'left', 'held_at')
if sale[1] ~= version then return 'ASK_MYSQL' end
if redis.call('HEXISTS', holds, key) == 1 then return 'HELD' end
if now < tonumber(sale[2]) or now >= tonumber(sale[3]) then return 'NOT_OPEN' end
-- The caller's copy of MySQL's count says that units are left. Only a hold newer than that copy knows better;
-- an older one may be a dead instance's, or its order may have been cancelled.
if units > tonumber(sale[5]) then
  return math.abs(redis_now() - tonumber(sale[6] or 0)) < tonumber(ARGV[6]) and 'SOLD_OUT' or 'ASK_MYSQL'
end
-- A cancellation frees the allowance in MySQL only, so this count may be too high to refuse on.
if units + tonumber(redis.call('HGET', buyers, customer) or 0) > tonumber(sale[4]) then return 'ASK_MYSQL' end
redis.call('HSET', holds, key, string.format('%d %.0f %s', units, redis_now(), customer))
redis.call('HINCRBY', buyers, customer, units)
redis.call('HINCRBY', state, 'left', -units)
redis.call('HSET', state, 'held_at', string.format('%.0f', redis_now()))
-- They last as long as the state, which each reconciliation renews.
for _, name in ipairs({holds, buyers}) do redis.call('PEXPIRE', name, redis.call('PTTL', state)) end
return 'HELD'
