# The steps of .ci/run that try other Pythons, compilers and JAX settings, with no full build.

build_requirements() {
  "$newest_python" -c '
import tomllib
print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"], sep="\n")'
}

each_python_builds_on_its_oldest_jaxlib() {
  local version resolve pinned oldest
  for version in 3.11 3.12 3.13 3.14 3.15; do
    resolve=("$scratch/uv/bin/uv" pip compile - --quiet --no-deps --only-binary :all:
      --python "$newest_python" --python-version "$version")
    pinned=$(build_requirements | "${resolve[@]}" | grep '^jaxlib==')
    oldest=$(echo "jaxlib>=$oldest_jax" | "${resolve[@]}" --resolution lowest | grep '^jaxlib==')
    echo "Python $version: $pinned"
    [ "$pinned" = "$oldest" ]
  done
}

# One build of the CUDA module tries the oldest nvcc and nanobind, a new glibc and free threading.
cuda_12_on_free_threaded_python() {
  local cuda nanobind bin=$scratch/cuda12/bin build=$scratch/cuda12/build
  local root=$scratch/cuda12/tables glibc=$scratch/cuda12/glibc
  cuda=$(sed -n 's/^set(oldest_cuda \(.*\))/\1/p' cmake/FindCudaCompiler.cmake)
  nanobind=$(build_requirements | sed -n 's/^nanobind>=//p')
  micromamba create --quiet --yes --override-channels --channel conda-forge \
    --prefix "$scratch/conda" "cuda-nvcc-impl=$cuda" cuda-cudart-static python-freethreading=3.13
  new_environment cuda12 "$scratch/conda/bin/python" --no-deps cmake \
    "jaxlib==$oldest_jax" "nanobind==$nanobind"

  # Between them these tables have every cost, kind of operand and storage type.
  cp -r tests/runtime/probe "$root"
  ln -s "$checkout/kernels/functions/activations" "$root/functions"
  # What glibc 2.42 adds to this header and nvcc also declares.
  mkdir -p "$glibc/bits"
  cat > "$glibc/bits/mathcalls.h" << 'END'
#include_next <bits/mathcalls.h>
#ifndef __GLIBC_USE_IEC_60559_FUNCS_EXT_C23
#define __GLIBC_USE_IEC_60559_FUNCS_EXT_C23 1
#endif
#if __GLIBC_USE(IEC_60559_FUNCS_EXT_C23)
__MATHCALL(sinpi, , (_Mdouble_ __x));
__MATHCALL(rsqrt, , (_Mdouble_ __x));
#endif
END
  # With no build type the host's code is not optimised, which saves time.
  SPECIALOPS_CUDA=ON CUDACXX=$scratch/conda/bin/nvcc CUDAFLAGS="-isystem $glibc -Xptxas=-O1" \
    "$bin/cmake" -S . -B "$build" -DCMAKE_CUDA_ARCHITECTURES=80-real \
    -DSPECIALOPS_TABLE_ROOT="$root" -DPython_EXECUTABLE="$bin/python" \
    -Dnanobind_DIR="$("$bin/python" -m nanobind --cmake_dir)"
  "$bin/cmake" --build "$build" --target _cuda
  PYTHONPATH=$build "$bin/python" -c "import sys, _cuda
assert _cuda.runtime_version == '$cuda'
assert not sys._is_gil_enabled()"
}

# In the environment of transformations_on_the_oldest_jax.
fuse_with_the_oldest_nvrtc() {
  local nvrtc
  uv pip compile --python "$newest_python" --extra cuda12 --output-file "$scratch/cuda12.txt" \
    pyproject.toml
  diff <(echo nvidia-cuda-nvrtc-cu12) <(grep -o '^nvidia-cuda-nvrtc[^=]*' "$scratch/cuda12.txt")
  nvrtc=$(grep -o 'nvidia-cuda-nvrtc-cu12>=[0-9.]*' pyproject.toml)
  uv pip install --python "$scratch/git/bin/python" --resolution lowest "$nvrtc"
  "$scratch/git/bin/python" -P -m jax_specialops | grep '^NVRTC:.*libnvrtc.so.12$'
  "$scratch/git/bin/pytest" --quiet --numprocesses=0 tests/fuse/test_cuda.py \
    -k "one_custom_call or every_family or exported_ptx"
}

# These are to become JAX's defaults. They replace the primitives of custom rules and checkpoint.
transformations_under_jaxs_upgrades() {
  JAX_CUSTOM_JVP3=1 JAX_CUSTOM_VJP3=1 JAX_REMAT3=1 .venv/bin/pytest --quiet --numprocesses=0 \
    --sample tests/jax/test_transformations.py tests/fuse/test_{refusals,transformations}.py \
    -k "not (over_any_axes or random_trees or covariance or compiled_hlo or one_launch \
             or shape_and_dtype or not_expanded)"
}
