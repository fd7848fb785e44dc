// A table of values that are each computed once, by the first thread to ask.

#ifndef APB_LIB_EVAL_ONCE_H
#define APB_LIB_EVAL_ONCE_H

#include <map>
#include <mutex>

namespace apb::eval {

template <typename Key, typename Value> class Once {
public:
  template <typename Maker> const Value &get(const Key &Name, Maker Make) {
    std::unique_lock Guard(Lock);
    Entry &Found = Entries[Name];
    Guard.unlock();
    std::call_once(Found.IsMade, [&] { Found.Contents = Make(); });
    return Found.Contents;
  }

private:
  struct Entry {
    std::once_flag IsMade;
    Value Contents;
  };

  std::mutex Lock;
  std::map<Key, Entry> Entries;
};

} // namespace apb::eval

#endif
