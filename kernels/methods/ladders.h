// A ladder is the rows of one family that share a stem: `erfcx`, `erfcx_with_slope`,
// `erfcx_derivative`. Python gives a function the ladder of its own name, so a row that is named
// <stem><step> needs no other mention. The steps are
//
//   (none)  _with_slope  _with_slopes  _with_partials  _with_hessian  _hessian
//   _derivative  _mixed_derivative  _second_derivative  _third_derivative
//
// These macros write the usual runs of steps. runtime/row.h explains their columns.
#pragma once

#define SO_UP_TO_SLOPE(ROW, stem, Function, cost, ...) \
  ROW(stem, Function, Value, cost, __VA_ARGS__)        \
  ROW(stem##_with_slope, Function, WithSlope, cost, __VA_ARGS__)

// For a function of one operand, whose second derivative has a form that holds everywhere.
#define SO_UP_TO_HESSIAN(ROW, stem, Function, cost, ...) \
  SO_UP_TO_SLOPE(ROW, stem, Function, cost, __VA_ARGS__) \
  ROW(stem##_hessian, Function, Hessian, kCostly, __VA_ARGS__)

#define SO_UP_TO_PARTIALS(ROW, stem, Function, ...)         \
  SO_UP_TO_SLOPE(ROW, stem, Function, kCostly, __VA_ARGS__) \
  ROW(stem##_with_partials, Function, WithPartials, kCostly, __VA_ARGS__)

// For a function whose last operand is no cheaper to differentiate in than the others.
#define SO_VALUE_AND_PARTIALS(ROW, stem, Function, ...) \
  ROW(stem, Function, Value, kCostly, __VA_ARGS__)      \
  ROW(stem##_with_partials, Function, WithPartials, kCostly, __VA_ARGS__)

// For methods/hessian.h.
#define SO_HESSIAN(ROW, stem, Function, ...) \
  ROW(stem##_hessian, Function, Uneven<Hessian>, kCostly, __VA_ARGS__)

// `Counted` is Derivative or EndsDerivative.
#define SO_HIGHER_DERIVATIVES(ROW, stem, Function, Counted, ...)     \
  ROW(stem##_derivative, Function, Counted<2>, kSeldom, __VA_ARGS__) \
  ROW(stem##_third_derivative, Function, Counted<3>, kSeldom, __VA_ARGS__)

// For a polynomial times a weight. Its higher derivatives come from jets that follow the variable,
// and past the second from the ladder <stem>_series. `Wrap` is Orders, or Itself.
#define SO_WEIGHTED_DERIVATIVES(ROW, stem, Function, Wrap, ...)               \
  ROW(stem##_derivative, Function, Wrap<Derivative<2>>, kCostly, __VA_ARGS__) \
  ROW(stem##_series_derivative, Function, Wrap<Derivative<0>>, kSeldom, __VA_ARGS__)

#define SO_WEIGHTED_ORDERS(ROW, stem, Function, letters, ...)           \
  ROW(stem##_with_slope, Function, Orders<WithSlope>, kCostly, letters) \
  SO_WEIGHTED_DERIVATIVES(ROW, stem, Function, Orders, letters, __VA_ARGS__)

#define SO_WEIGHTED_USES(stem) Use(#stem).on_jets(), Use(#stem, #stem "_series").from(3)

// A table ends in a list of `Use`s (runtime/use.h) if its ladders serve functions of other names,
// or have other limits than the usual. Only runtime/describe.cc reads it.
#ifndef SO_USES
#define SO_USES(...)
#endif
