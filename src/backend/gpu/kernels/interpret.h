// Runs a program's orders. Printed before this file: what `bytecode_declarations` gives.
//
// Each thread follows its own xform's orders. Fetching them and their operands is the same code whatever they are, so
// a warp diverges only for the arithmetic itself.

typedef struct Interpreter {
  IN_GLOBAL const Order* orders;
  IN_GLOBAL const unsigned* entries;
  IN_GLOBAL const Word *words, *tables;
  IN_LOCAL Word* registers;  ///< This thread's, `crowd_threads` apart.
  Stream stream;
} Interpreter;

GPUKIT_DEVICE Word operand(const Interpreter* self, unsigned place) {
  if (place < crowd_registers) return self->registers[place * crowd_threads];
  return load_word(self->words + (place - crowd_registers));
}

GPUKIT_DEVICE int slot_value(const Interpreter* self, int slot) {
  return self->registers[slot * crowd_threads].integer;
}

GPUKIT_DEVICE void run_routine(Interpreter* self, int routine) {
  for (unsigned next = self->entries[routine];;) {
    const Order order = self->orders[next++];
    if (order.action == action_stop) return;
    const Word a = operand(self, order.a), b = operand(self, order.b);
    Word result = a;
    if (order.action == action_skip_unless) {
      if (a.integer == 0) next = order.c;
      continue;
    }
    if (order.action == action_repeat_if) {
      result.integer = b.integer - 1;
      if (a.integer != 0 && result.integer > 0) next = order.c;
    } else {
      const Word c = operand(self, order.c);
      switch (order.action) {
        case action_draw: result.integer = draw_bits(&self->stream); break;
        case action_look_up:
          result = load_word(self->tables + b.integer + min((unsigned)a.integer, (unsigned)c.integer));
          break;
          OPERATIONS
      }
    }
    self->registers[order.result * crowd_threads] = result;
  }
}

GPUKIT_DEVICE void start_orbit(Interpreter* self, Uint64 seed, Uint64 orbit) {
  const Uint64 bits = stream_start(seed, orbit);
  self->stream.first = (unsigned)bits;
  self->stream.second = (unsigned)(bits >> 32);
  self->registers[slot_xform * crowd_threads].integer = (int)orbit;
  run_routine(self, 0);
}

/// Between launches an orbit waits in words that lie `stride` apart. Its stream is kept in the slots for that.
GPUKIT_DEVICE void suspend_orbit(Interpreter* self, const Troop* troop, IN_GLOBAL Word* waiting, unsigned stride) {
  self->registers[slot_stream_first * crowd_threads].integer = (int)self->stream.first;
  self->registers[slot_stream_second * crowd_threads].integer = (int)self->stream.second;
  for (unsigned slot = 0; slot < troop->slots; ++slot) waiting[slot * stride] = self->registers[slot * crowd_threads];
}

GPUKIT_DEVICE void resume_orbit(Interpreter* self, const Troop* troop, IN_GLOBAL const Word* waiting, unsigned stride) {
  for (unsigned slot = 0; slot < troop->slots; ++slot) self->registers[slot * crowd_threads] = waiting[slot * stride];
  self->stream.first = (unsigned)slot_value(self, slot_stream_first);
  self->stream.second = (unsigned)slot_value(self, slot_stream_second);
}

/// Takes a step and gives its shade, which has no weight unless it falls in the troop's window, at (`x`, `y`).
GPUKIT_DEVICE unsigned take_step(Interpreter* self, const Troop* troop, unsigned* x, unsigned* y) {
#pragma unroll 1
  for (int turn = 0; turn < 2; ++turn) run_routine(self, turn == 0 ? 2 + slot_value(self, slot_xform) : 1);
  const unsigned shade = slot_value(self, slot_shade), row = slot_value(self, slot_row) - troop->first_row;
  *x = slot_value(self, slot_column) - troop->first_column;
  *y = row + troop->top;
  return *x < troop->columns && row < troop->rows ? shade : shade & ~255U;
}
