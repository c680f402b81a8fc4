namespace hipport {
namespace groups {

template <class Group>
HIPPORT_DEVICE void memcpy_async(const Group& group, void* to, const void* from, size_t bytes) {
  for (size_t at = group.thread_rank(); at < bytes; at += group.size()) {
    static_cast<char*>(to)[at] = static_cast<const char*>(from)[at];
  }
}
template <class Group, class T>
HIPPORT_DEVICE void memcpy_async(const Group& group, T* to, size_t room, const T* from, size_t count) {
  groups::memcpy_async(group, to, from, (count < room ? count : room) * sizeof(T));
}
template <class Group> HIPPORT_DEVICE void wait(const Group& group) { group.sync(); }
template <unsigned Stage, class Group> HIPPORT_DEVICE void wait_prior(const Group& group) { group.sync(); }

}  // namespace groups
}  // namespace hipport
