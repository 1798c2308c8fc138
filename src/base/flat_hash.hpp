// Hash tables with open addressing. Boost has had them since 1.81, and before that the standard
// ones serve, in more time and memory.
#pragma once

#include <boost/version.hpp>

#if BOOST_VERSION >= 108100
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

namespace grundy {
template <class Key, class Value>
using FlatMap = boost::unordered_flat_map<Key, Value>;
template <class Key, class Hash, class Equal>
using FlatSet = boost::unordered_flat_set<Key, Hash, Equal>;
/// Roughly what a table takes for each item, besides the item.
inline constexpr std::size_t hash_overhead = 4;
}  // namespace grundy
#else
#include <boost/container_hash/hash.hpp>
#include <unordered_map>
#include <unordered_set>

namespace grundy {
template <class Key, class Value>
using FlatMap = std::unordered_map<Key, Value, boost::hash<Key> >;
template <class Key, class Hash, class Equal>
using FlatSet = std::unordered_set<Key, Hash, Equal>;
inline constexpr std::size_t hash_overhead = 32;
}  // namespace grundy
#endif
