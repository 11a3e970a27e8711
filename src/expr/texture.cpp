#include "expr/texture.hpp"

#include <algorithm>
#include <stdexcept>

#include "expr/graph.hpp"

namespace flambeau::expr {

Texture::Texture(std::vector<std::uint32_t> texels)
    : texels_(std::make_shared<const std::vector<std::uint32_t>>(std::move(texels))) {
  if (texels_->empty()) throw std::logic_error("a texture is empty");
}

Int Texture::operator[](Int index) const {
  const auto last = static_cast<std::uint32_t>(texels_->size() - 1);
  if (index.value.kind != Value::Kind::varying) {
    return uniform_int(static_cast<std::int32_t>(texels()[std::min(static_cast<std::uint32_t>(fixed(index)), last)]));
  }
  Graph& graph = Graph::current();
  const Int start = uniform_int(graph.tables().place(*this));
  return Int(graph.add(Op::texel, Type::integer,
                       {index.value, start.value, uniform_int(static_cast<std::int32_t>(last)).value}));
}

}  // namespace flambeau::expr
