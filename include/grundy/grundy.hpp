// The whole public API.
#pragma once

#include "grundy/batch.hpp"
#include "grundy/catalog.hpp"
#include "grundy/checkpoint.hpp"
#include "grundy/context.hpp"
#include "grundy/define.hpp"
#include "grundy/error.hpp"
#include "grundy/game.hpp"
#include "grundy/integer.hpp"
#include "grundy/io.hpp"
#include "grundy/judge.hpp"
#include "grundy/period.hpp"
#include "grundy/position.hpp"
#include "grundy/render.hpp"
#include "grundy/solve.hpp"
#include "grundy/table.hpp"
#include "grundy/version.hpp"
