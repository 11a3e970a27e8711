#pragma once

namespace flambeau::python {

/// Runs `call(argument)`, which must not throw. If Python kills this thread meanwhile, it sleeps until the process
/// ends.
void sleep_if_killed(void (*call)(const void*), const void* argument);

template <class Call>
void sleep_if_killed(const Call& call) {
  sleep_if_killed([](const void* own) { (*static_cast<const Call*>(own))(); }, &call);
}

}  // namespace flambeau::python
