// All that the source of a fused elementwise kernel may use.
#pragma once

#include "fuse/arithmetic.h"
#include "fuse/elementary.h"
#include "fuse/operations.h"
#include "fuse/tables.h"
#include "runtime/cuda/calls.h"
#include "runtime/cuda/tile.h"
