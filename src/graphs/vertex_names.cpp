#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>

#include "graphs/edge_list.hpp"

namespace grundy {

struct VertexNames::Index {
  std::deque<std::string> names;  // A deque never moves them, so the map can hold views.
  boost::unordered_flat_map<std::string_view, Vertex, std::hash<std::string_view>> vertices;
};

VertexNames::VertexNames() : index_(std::make_unique<Index>()) {}
VertexNames::VertexNames(VertexNames&& other) noexcept = default;
VertexNames& VertexNames::operator=(VertexNames&& other) noexcept = default;
VertexNames::~VertexNames() = default;

Vertex VertexNames::add(std::string_view name) {
  if (const std::optional<Vertex> known = find(name)) return *known;
  if (size() >= INT32_MAX) throw LimitReached(Limit::size, "the graph has over 2^31 vertices");
  const auto vertex = static_cast<Vertex>(size());
  index_->vertices.emplace(index_->names.emplace_back(name), vertex);
  return vertex;
}

std::optional<Vertex> VertexNames::find(std::string_view name) const {
  const auto found = index_->vertices.find(name);
  return found == index_->vertices.end() ? std::nullopt : std::optional(found->second);
}

std::string_view VertexNames::operator[](Vertex vertex) const { return index_->names[vertex]; }

std::size_t VertexNames::size() const { return index_->names.size(); }

}  // namespace grundy
