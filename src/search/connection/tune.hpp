#pragma once
#include <cstdlib>
inline double tune_env(const char* n, double d) {
  const char* v = std::getenv(n);
  return v ? std::atof(v) : d;
}
#define TUNE(name, value) inline const double name = tune_env(#name, value)
#define TUNEI(name, value) inline const int name = static_cast<int>(tune_env(#name, value))
