/* A true boolean, which the caller can test without a traced comparison. */
#ifdef __cplusplus
typedef bool fuzz_bool;
#else
typedef _Bool fuzz_bool;
#endif

FUZZ_WITHOUT("address", "undefined")
FUZZ_HELPER fuzz_bool fuzz_one_in(uint32_t count, uint32_t salt) {
  const uint64_t which = (fuzz_turns + 1) << 32 | salt;
  const uint64_t draw = fuzz_mix(~fuzz_seed + which * 0x9e3779b97f4a7c15u);
  return (draw >> 32) * count >> 32 == 0;
}
