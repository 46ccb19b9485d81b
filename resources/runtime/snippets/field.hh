/* A field as a pointer of some type: itself if it is one, or its address. */
template <class P, class T> static P fuzz_field(T &field) { return (P)&field; }
template <class P, class T> static P fuzz_field(T *const &field) {
  return (P)field;
}
template <class P, class T> static P fuzz_field(T *&field) {
  return std::is_same<P, T **>::value ? (P)&field : (P)field;
}
