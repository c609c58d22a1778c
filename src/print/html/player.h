/* Writes the data of an HTML player: an element that player.js turns into an interactive view. Its
 * `data-config` attribute is JSON that describes the maze and the runs. Its <data> children hold
 * the maze's cells and then each run's recording, deflated and in base64. */
#pragma once

#include "print/core/format.h"

/* Every result in `record` must have a recording. */
enum ms_status ms_print_html_player(struct ms_output *out, const struct ms_result_set *record,
                                    bool is_heat_map, struct ms_error *error);
