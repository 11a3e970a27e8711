#include "backend/cpu/native/registers.hpp"

#include <algorithm>
#include <utility>

namespace flambeau::cpu::native {
namespace {

constexpr std::int32_t none = Node::none;

}  // namespace

Registers::Registers(Moves& moves, std::span<const Node> nodes, int lanes, Memory& memory, std::size_t first_byte)
    : moves_(moves),
      nodes_(nodes),
      lanes_(lanes),
      memory_(memory),
      end_byte_(first_byte),
      values_(nodes.size()),
      following_uses_(nodes.size()),
      dying_(nodes.size()) {
  holders_.fill(none);
  memory_.scratch_bytes = std::max(memory_.scratch_bytes, end_byte_);
  find_uses();
}

void Registers::find_uses() {
  const auto size = static_cast<std::int32_t>(nodes_.size());
  std::vector<std::int32_t> loops;
  for (std::int32_t i = 0; i < size; ++i) {
    values_[i] = {.next_use = size, .last_use = i, .home = {}};
    for (const std::int32_t operand : nodes_[i].operands) {
      if (operand != none) values_[operand].last_use = i;
    }
    if (nodes_[i].kind == Kind::repeat) loops.push_back(i);
    if (nodes_[i].kind != Kind::end_repeat) continue;
    // The next trip needs again what this one took from outside.
    for (std::int32_t outer = 0; outer < loops.back(); ++outer) {
      if (values_[outer].last_use > loops.back()) values_[outer].last_use = i;
    }
    loops.pop_back();
  }
  for (std::int32_t i = size; i-- > 0;) {
    dying_[values_[i].last_use].push_back(i);
    const auto& operands = nodes_[i].operands;
    for (std::size_t k = 0; k < operands.size(); ++k) {
      if (operands[k] != none) following_uses_[i][k] = values_[operands[k]].next_use;
    }
    for (const std::int32_t operand : operands) {
      if (operand != none) values_[operand].next_use = i;
    }
  }
}

void Registers::begin(std::int32_t node) {
  now_ = node;
  busy_.reset();
  for (const std::int32_t operand : nodes_[node].operands) {
    if (operand != none && holds(operand)) busy_.set(values_[operand].place);
  }
}

void Registers::end(std::optional<int> result) {
  const auto& operands = nodes_[now_].operands;
  for (std::size_t k = 0; k < operands.size(); ++k) {
    if (operands[k] != none) values_[operands[k]].next_use = following_uses_[now_][k];
  }
  for (const std::int32_t value : dying_[now_]) forget(value);
  if (result) hold(*result, now_);
}

/// AVX-512 spreads one word of a constant over the lanes as it reads, and the others need them all.
Home Registers::home(std::int32_t value) {
  if (is_constant(value)) {
    const auto bits = static_cast<std::uint32_t>(nodes_[value].number);
    const auto [entry, is_new] = memory_.places.try_emplace(bits, memory_.words.size());
    if (is_new) memory_.words.insert(memory_.words.end(), lanes_ == 16 ? 1 : lanes_, bits);
    return {.is_constant = true, .byte = entry->second * sizeof bits};
  }
  std::optional<std::size_t>& home = values_[value].home;
  if (!home) {
    if (free_homes_.empty()) free_homes_.push_back(std::exchange(end_byte_, end_byte_ + lanes_ * sizeof(float)));
    memory_.scratch_bytes = std::max(memory_.scratch_bytes, end_byte_);
    home = free_homes_.back();
    free_homes_.pop_back();
  }
  return {.byte = *home};
}

void Registers::hold(int place, std::int32_t value) {
  holders_[place] = value;
  values_[value].place = place;
}

void Registers::drop(int place) { values_[std::exchange(holders_[place], none)].place = nowhere; }

void Registers::evict(int place) {
  const std::int32_t value = holders_[place];
  if (!is_constant(value) && !std::exchange(values_[value].is_stored, true)) moves_.store(home(value), place);
  drop(place);
}

void Registers::forget(std::int32_t value) {
  if (holds(value)) drop(values_[value].place);
  if (const auto home = std::exchange(values_[value].home, {})) free_homes_.push_back(*home);
}

/// Takes a free one, or else a constant's, or else that of the value which is needed last.
int Registers::spare(bool is_mask) {
  const auto wait = [&](int place) {
    const std::int32_t value = holders_[place];
    return value == none ? std::pair(2, 0) : std::pair(int{is_constant(value)}, values_[value].next_use);
  };
  int best = nowhere;
  const int vectors = lanes_ == 8 ? 16 : 32;
  // The first mask register cannot mask.
  for (int place = is_mask ? first_mask + 1 : 0; place < (is_mask ? count : vectors); ++place) {
    if (!busy_[place] && (best == nowhere || wait(place) > wait(best))) best = place;
  }
  if (holders_[best] != none) evict(best);
  busy_.set(best);
  return best;
}

int Registers::get(std::int32_t value) {
  if (!holds(value)) {
    const int place = spare(nodes_[value].is_mask);
    moves_.load(place, home(value));
    hold(place, value);
  }
  return values_[value].place;
}

int Registers::copy(std::int32_t value) {
  if (is_spent(value)) return values_[value].place;
  const int place = spare();
  holds(value) ? moves_.move(place, values_[value].place) : moves_.load(place, home(value));
  return place;
}

int Registers::result() {
  const Node& node = nodes_[now_];
  for (const std::int32_t operand : node.operands) {
    if (operand != none && is_spent(operand) && nodes_[operand].is_mask == node.is_mask) return values_[operand].place;
  }
  return spare(node.is_mask);
}

void Registers::update(std::int32_t variable, std::int32_t value) {
  const int source = get(value);
  values_[variable].is_stored = !holds(variable);
  holds(variable) ? moves_.move(values_[variable].place, source) : moves_.store(home(variable), source);
}

void Registers::open_block() {
  std::bitset<count> stored;
  for (int place = 0; place < count; ++place) {
    const std::int32_t value = holders_[place];
    if (value == none) continue;
    if (nodes_[value].kind == Kind::variable) values_[value].is_stored = false;
    stored[place] = values_[value].is_stored;
    if (is_constant(value)) drop(place);
  }
  blocks_.push_back({now_, holders_, stored});
}

void Registers::close_block() {
  const Block& block = blocks_.back();
  for (int place = 0; place < count; ++place) {
    const std::int32_t value = holders_[place];
    if (value != none && value != block.holders[place]) value > block.start ? drop(place) : evict(place);
  }
  for (int place = 0; place < count; ++place) {
    const std::int32_t value = block.holders[place];
    if (value == none || values_[value].last_use < now_) continue;
    if (holders_[place] != value) moves_.load(place, home(value));
    hold(place, value);
    values_[value].is_stored = block.stored[place];
  }
  blocks_.pop_back();
}

}  // namespace flambeau::cpu::native
