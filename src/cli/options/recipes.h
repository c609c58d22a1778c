/* Turns the generator options into recipes. */
#pragma once

#include "options/settings.h"

typedef LIST_OF(struct ms_recipe) recipe_list;

/* Appends a recipe for each of `classes` at each --size or --cells, without duplicates. The caller
 * frees the list, even on failure. */
bool make_recipes(const struct settings *settings, string_list classes, recipe_list *recipes);

/* Prepares `recipe` for an output format with thin walls, by keeping its endpoints on cells. Prints
 * an error and returns false if such a format cannot represent its size. */
bool fit_recipe_to_thin_walls(struct ms_recipe *recipe);
