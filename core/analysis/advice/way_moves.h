/* The moves that buy an item's chips in another way: on a fleet's spare hours, in blocks, or from another provider. */
#pragma once

#include "core/analysis/advice/move.h"
#include "core/analysis/capacity/capacity.h"

/* Whether a change of its pricing alone cannot move the item to spot: a quote, a provider or a block must go too. */
bool way_moves_are_needed(const Scope *scope);

/* An array of Way for a move of that type, with none that cannot be advised; or NULL. */
GArray *way_moves_list(const Scope *scope, MoveType type, Arena *arena);

/* Fills in the move's words, and the items that it adds. */
void way_moves_word(const Scope *scope, const Way *way, Arena *arena, Move *move);
