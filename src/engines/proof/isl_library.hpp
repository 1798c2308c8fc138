// The functions of isl that are used, loaded when the first proof needs them.
#pragma once

#include <isl/aff.h>
#include <isl/ctx.h>
#include <isl/local_space.h>
#include <isl/map.h>
#include <isl/options.h>
#include <isl/point.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

#include "system/system.hpp"

namespace grundy::proof {

// clang-format off
#define GRUNDY_ISL_FUNCTIONS(X) \
  X(ctx_alloc) X(ctx_free) X(ctx_set_max_operations) X(ctx_reset_operations) X(options_set_on_error) \
  X(space_set_alloc) X(local_space_from_space) X(val_read_from_str) X(val_int_from_si) X(val_to_str) \
  X(val_copy) X(val_free) X(val_mul) X(point_get_coordinate_val) X(point_is_void) X(point_free) \
  X(set_copy) X(set_free) X(set_universe) X(set_nat_universe) X(set_empty) X(set_is_empty) \
  X(set_n_basic_set) X(set_union) X(set_intersect) X(set_subtract) X(set_project_out) \
  X(set_insert_dims) X(set_apply) X(set_lexmin) X(set_sample_point) X(set_preimage_pw_multi_aff) \
  X(pw_aff_copy) X(pw_aff_free) X(pw_aff_var_on_domain) X(pw_aff_val_on_domain) X(pw_aff_add) \
  X(pw_aff_sub) X(pw_aff_scale_val) X(pw_aff_scale_down_val) X(pw_aff_floor) X(pw_aff_mod_val) \
  X(pw_aff_lt_set) X(pw_aff_le_set) X(pw_aff_eq_set) X(pw_aff_ne_set) X(pw_aff_intersect_domain) \
  X(pw_aff_union_add) X(pw_multi_aff_copy) X(pw_multi_aff_free) X(pw_multi_aff_from_pw_aff) \
  X(pw_multi_aff_flat_range_product) X(pw_multi_aff_foreach_piece) X(map_from_pw_multi_aff) \
  X(map_from_domain) X(map_add_dims) X(map_equate) X(map_project_out) X(map_insert_dims) \
  X(map_lexmin_pw_multi_aff) X(multi_aff_get_aff) X(multi_aff_free) X(aff_free) X(aff_dim) \
  X(aff_get_div) X(aff_get_coefficient_val) X(aff_get_constant_val) X(aff_get_denominator_val)
// clang-format on

struct IslLibrary {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is the name being declared.
#define GRUNDY_DECLARE(name) decltype(&isl_##name) name = nullptr;
  GRUNDY_ISL_FUNCTIONS(GRUNDY_DECLARE)
#undef GRUNDY_DECLARE

  /// Null unless this machine has isl.
  static const IslLibrary* get() {
    static const IslLibrary library;
    return library.complete_ ? &library : nullptr;
  }

 private:
  IslLibrary() {
    void* const handle = sys::load_library({"libisl.so.23", "libisl.23.dylib"});
    complete_ = handle != nullptr;
#define GRUNDY_LOAD(name) complete_ = complete_ && load(handle, "isl_" #name, name);
    GRUNDY_ISL_FUNCTIONS(GRUNDY_LOAD)
#undef GRUNDY_LOAD
  }

  template <class Function>
  static bool load(void* handle, const char* name, Function& function) {
    function = reinterpret_cast<Function>(sys::find_symbol(handle, name));
    return function != nullptr;
  }

  bool complete_;
};

}  // namespace grundy::proof
