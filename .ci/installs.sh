# The steps of .ci/run that install the package in clean environments outside the checkout.
checkout=$PWD
oldest_jax=$(sed -n 's/^dependencies = \["jax>=\([0-9.]*\)".*/\1/p' pyproject.toml)

# new_environment NAME PYTHON [REQUIREMENT...]
new_environment() {
  uv venv --python "$2" "$scratch/$1"
  uv pip install --python "$scratch/$1/bin/python" "${@:3}"
}

# install_into NAME SOURCE
install_into() {
  uv pip install --python "$scratch/$1/bin/python" "$2"
}

# Prints the configuration to NAME/config too.
quick_start() (
  cd "$scratch/$1"
  bin/python -W error -m jax_specialops | tee config
  bin/python -W error "$checkout/examples/quick_start.py"
)

# The one wheel that the README's command built.
wheel_under_each_jax() {
  local wheel jax
  wheel=$(find "$scratch"/pip-ephem-wheel-cache-* -name 'jax_specialops-*-abi3-*.whl')
  for jax in "jax==$oldest_jax" jax==0.11.2 jax; do
    new_environment "wheel-$jax" "$newest_python" "$jax" "$wheel"
    quick_start "wheel-$jax"
  done
  # No library in the test extra may hold the suite back from the newest JAX.
  .venv/bin/python -P -m jax_specialops | grep -Fx "$(grep '^jax:' "$scratch/wheel-jax/config")"
  flax_nnx_under_a_known_jax
}

# These tests skip where NNX does not import. Here they must run: pytest fails if none does.
flax_nnx_under_a_known_jax() {
  local bin=$scratch/wheel-jax==0.11.2/bin
  uv pip install --python "$bin/python" --requirements pyproject.toml --extra test jax==0.11.2
  "$bin/pytest" --quiet --numprocesses=0 tests/jax/test_flax_nnx.py
}

sdist_install() {
  uv build --python "$newest_python" --sdist --out-dir "$scratch/dist" .
  local sdist=("$scratch"/dist/*.tar.gz)
  new_environment sdist "$newest_python" jax
  install_into sdist "$sdist"
  quick_start sdist
}

# The README's two commands, each of which builds in an isolated environment of its own.
second_install_compiles_no_kernel() (
  git clone --quiet "$checkout" "$scratch/twice"
  cd "$scratch/twice"
  # The build folder is pyproject.toml's. It is as deep as the others, so ccache serves it too.
  unset SKBUILD_BUILD_DIR
  new_environment twice/.venv "$newest_python" pip
  .venv/bin/pip install --quiet --no-deps .
  touch first-install
  .venv/bin/pip install --quiet --no-deps ".[test]"
  find build/*/kernels -name '*.o' | grep --count loops
  diff /dev/null <(find build/*/kernels -name '*.o' -newer first-install)
)

git_install_on_the_oldest_python() {
  new_environment git "$oldest_python" "jax==$oldest_jax"
  install_into git "git+file://$checkout@$(git rev-parse HEAD)"
  quick_start git
  grep -q "^jax: *$oldest_jax$" "$scratch/git/config"
}

# These tests of the planner try its kernels, which are the same under every JAX.
planner_kernels="gather_from or out_of_bounds or extremes or minimum or linear_memory"

transformations_on_the_oldest_jax() {
  # The test extra, without the examples' libraries, which may bring a newer JAX.
  "$oldest_python" -c '
import tomllib
extra = tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]["test"]
print(*(name for name in extra if not name.startswith("jax_specialops")), sep="\n")
' | uv pip install --python "$scratch/git/bin/python" --requirements -
  "$scratch/git/bin/pytest" --quiet --sample \
    tests/jax/test_{transformations,sharding,features,taylor_mode}.py \
    tests/fuse/test_{planner,transformations}.py tests/tables/test_transformations.py \
    tests/install/test_released.py tests/stats/test_calls.py -k "not ($planner_kernels)" \
    --deselect tests/stats/test_calls.py::test_a_fused_count_compiles_for_cuda \
    --deselect tests/tables/test_transformations.py::test_export # NVRTC comes in the next step.
}
