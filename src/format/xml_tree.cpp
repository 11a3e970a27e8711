#include <fmt/format.h>

#include <algorithm>

#include "flambeau/error.hpp"
#include "flambeau/xml.hpp"
#include "format/text.hpp"
#include "format/xml.hpp"
#include "format/xml_writer.hpp"

namespace flambeau::xml {
namespace {

using Pair = std::pair<std::string, std::string>;

Node node_of(format::Element& element) {
  Node node{std::move(element.name), std::move(element.text)};
  for (format::Attribute& attribute : element.attributes) {
    node.attributes.emplace_back(std::move(attribute.name), std::move(attribute.value));
  }
  for (format::Element& child : element.children) node.children.push_back(node_of(child));
  return node;
}

/// `margin` begins each of its lines but the first.
std::string laid_out(const Node& node, const std::string& margin, std::string_view step) {
  if (node.name.empty()) return format::escaped_text(node.text);
  format::Tag tag(node.name);
  for (const auto& [name, value] : node.attributes) tag.add(name, value);
  const std::string deeper = margin + std::string(step);
  std::string content;
  bool follows_text = false;
  for (const Node& child : node.children) {
    if (!follows_text && !child.name.empty()) content += deeper;
    content += laid_out(child, deeper, step);
    follows_text = child.name.empty();
  }
  if (!follows_text && !content.empty()) content += margin;
  return tag.around(content);
}

}  // namespace

const std::string* Node::find(std::string_view attribute) const {
  const auto found = std::ranges::find(attributes, attribute, &Pair::first);
  return found == attributes.end() ? nullptr : &found->second;
}

std::string Node::value(std::string_view attribute) const {
  const std::string* const found = find(attribute);
  return found != nullptr ? *found : "";
}

void Node::set(std::string_view attribute, std::string value) {
  const auto found = std::ranges::find(attributes, attribute, &Pair::first);
  (found == attributes.end() ? attributes.emplace_back(attribute, "") : *found).second = std::move(value);
}

void Node::remove(std::string_view attribute) {
  std::erase_if(attributes, [&](const Pair& pair) { return pair.first == attribute; });
}

std::vector<Node> read(std::string_view content, std::string_view name, std::string_view what) {
  std::vector<Node> nodes;
  const auto keep = [&](format::Element& element, const std::optional<format::Fault>& fault) {
    if (fault) throw Error(fmt::format("{} is not well-formed XML: {}", what, fault->what()));
    nodes.push_back(node_of(element));
  };
  format::scan_exact_xml(format::decode_characters(content), name, keep);
  return nodes;
}

std::string write(const Node& element, std::string_view step) { return laid_out(element, "\n", step) + '\n'; }

}  // namespace flambeau::xml
