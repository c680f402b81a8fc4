// What the parts of the model of hipSOLVER's dense calls share. As in hipSOLVER, no call uses its workspace.
#pragma once

#include <hipsolver/hipsolver.h>

#include "dense.h"

namespace sim::library {

constexpr Status kInvalidEnum = HIPSOLVER_STATUS_INVALID_ENUM;

struct Handle {
  hipStream_t stream = nullptr;
  int mode = HIPSOLVER_DETERMINISTIC_RESULTS;

  // The work finds `infos` zeroed.
  Status enqueue(int* infos, int count, std::function<void()> work) const {
    SIM_REQUIRE(infos || !count);
    const auto whole = [=] { std::fill_n(on_device("info", infos, count), count, 0), work(); };
    return library::enqueue(stream, whole) ? kSuccess : HIPSOLVER_STATUS_INTERNAL_ERROR;
  }
};

}  // namespace sim::library
