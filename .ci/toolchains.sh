# The steps of .ci/run that try other Pythons, NVRTCs and JAX settings, with no full build.

one_of_each_family=(softplus airy j0 ellipk digamma hyp0f1 stdtr expn lambertw eval_legendre i0 erfcx
  eval_chebyt fermi_dirac poisson_logpmf poisson_draw)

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

# One build, of the tests' small family, tries the oldest nanobind and free threading.
oldest_nanobind_on_free_threaded_python() {
  local nanobind bin=$scratch/free/bin build=$scratch/free/build
  nanobind=$(build_requirements | sed -n 's/^nanobind>=//p')
  new_environment free "$(conda_python python-freethreading=3.13)" --no-deps cmake \
    "jaxlib==$oldest_jax" "nanobind==$nanobind"
  # With no build type the code is not optimised, which saves time.
  "$bin/cmake" -S . -B "$build" -DSPECIALOPS_TABLE_ROOT="$checkout/tests/runtime/probe" \
    -DSPECIALOPS_EVERY_PROCESSOR=ON \
    -DPython_EXECUTABLE="$bin/python" -Dnanobind_DIR="$("$bin/python" -m nanobind --cmake_dir)"
  "$bin/cmake" --build "$build"
  PYTHONPATH=$build "$bin/python" -c "import sys, _kernels
assert _kernels.cuda.targets()
assert not sys._is_gil_enabled()"
}

# In the environment of transformations_on_the_oldest_jax.
kernels_with_the_oldest_nvrtc() {
  local nvrtc
  uv pip compile --python "$newest_python" --extra cuda12 --output-file "$scratch/cuda12.txt" \
    pyproject.toml
  diff <(echo nvidia-cuda-nvrtc-cu12) <(grep -o '^nvidia-cuda-nvrtc[^=]*' "$scratch/cuda12.txt")
  nvrtc=$(grep -o 'nvidia-cuda-nvrtc-cu12>=[0-9.]*' pyproject.toml)
  uv pip install --python "$scratch/git/bin/python" --resolution lowest "$nvrtc"
  "$scratch/git/bin/python" -P -m jax_specialops | grep '^NVRTC:.*libnvrtc.so.12$'
  "$scratch/git/bin/pytest" --quiet --numprocesses=0 tests/fuse/test_cuda.py \
    tests/runtime/test_cuda_rows.py -k "one_custom_call or every_family or exported_ptx or card"
  SPECIALOPS_CACHE_DIR=$scratch/kernels "$scratch/git/bin/python" -P -m jax_specialops precompile \
    --arch sm_70 "${one_of_each_family[@]}"
}

# These are to become JAX's defaults. They replace the primitives of custom rules and checkpoint.
transformations_under_jaxs_upgrades() {
  JAX_CUSTOM_JVP3=1 JAX_CUSTOM_VJP3=1 JAX_REMAT3=1 .venv/bin/pytest --quiet --numprocesses=0 \
    --sample tests/jax/test_transformations.py tests/fuse/test_{planner,transformations}.py \
    -k "not (over_any_axes or random_trees or covariance or compiled_hlo or one_launch \
             or shape_and_dtype or not_expanded or ($planner_kernels))"
}
