// Leaving and entering the interpreter, safely even while it shuts down.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

namespace grundy::python {

/// Makes a call of Python's C API that may take the GIL. At shutdown, Python before 3.14 ends a
/// daemon thread there by unwinding its stack, which would abort the process. The thread sleeps
/// instead, as in later versions.
template <class Call>
auto or_sleep(Call call) {
  struct Guard {
    bool returned = false;
    ~Guard() {
      while (!returned) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } guard;
  const auto result = call();
  guard.returned = true;
  return result;
}

class WithoutGil {
 public:
  WithoutGil() : state_(PyEval_SaveThread()) {}
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() {
    or_sleep([this] { return PyEval_RestoreThread(state_), true; });
  }

 private:
  PyThreadState* state_;
};

class WithGil {
 public:
  WithGil() : state_(or_sleep(PyGILState_Ensure)) {}
  WithGil(const WithGil&) = delete;
  WithGil& operator=(const WithGil&) = delete;
  ~WithGil() { PyGILState_Release(state_); }

 private:
  PyGILState_STATE state_;
};

/// Takes the new reference that `call` returns, or throws the Python error that it set.
template <class Call>
nanobind::object checked(Call call) {
  PyObject* const result = or_sleep(call);
  if (result == nullptr) throw nanobind::python_error();
  return nanobind::steal(result);
}

/// Requires the GIL.
inline nanobind::object call(nanobind::handle function, nanobind::handle argument) {
  return checked(
      [&] { return PyObject_CallFunctionObjArgs(function.ptr(), argument.ptr(), nullptr); });
}

/// Throws whatever a signal's handler raises, such as KeyboardInterrupt. Requires the GIL.
inline void check_signals() {
  if (or_sleep(PyErr_CheckSignals) != 0) throw nanobind::python_error();
}

}  // namespace grundy::python
