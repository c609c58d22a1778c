#include "print/html/constants.h"

#include "playback/snapshot.h"

struct constant {
    const char *name;
    uint32_t value;
};

static const struct constant_group {
    const char *name;
    struct constant members[MS_COUNTER_COUNT + 1]; /* terminated by a null name */
} groups[] = {
    {"layer",
     {{"attributes", MS_LAYER_ATTRIBUTES},
      {"texts", MS_LAYER_TEXTS},
      {"records", MS_LAYER_RECORDS},
      {"counters", MS_LAYER_COUNTERS}}},
    {"attribute",
     {{"state", MS_ATTRIBUTE_STATE},
      {"entryHeading", MS_ATTRIBUTE_ENTRY_HEADING},
      {"hasRecord", MS_ATTRIBUTE_HAS_RECORD},
      {"hasCrash", MS_ATTRIBUTE_HAS_CRASH},
      {"walls", MS_ATTRIBUTE_WALLS},
      {"color", MS_ATTRIBUTE_COLOR}}},
    {"state",
     {{"unvisited", MS_CELL_STATE_UNVISITED},
      {"onRoute", MS_CELL_STATE_ON_ROUTE},
      {"abandoned", MS_CELL_STATE_ABANDONED},
      {"frontier", MS_CELL_STATE_FRONTIER},
      {"expanded", MS_CELL_STATE_EXPANDED},
      {"filled", MS_CELL_STATE_FILLED}}},
    {"recordField",
     {{"cell", MS_RECORD_FIELD_CELL},
      {"entryHeading", MS_RECORD_FIELD_ENTRY_HEADING},
      {"exitHeading", MS_RECORD_FIELD_EXIT_HEADING}}},
    {"counter",
     {{"robotCell", MS_COUNTER_ROBOT_CELL},
      {"robotHeading", MS_COUNTER_ROBOT_HEADING},
      {"steps", MS_COUNTER_STEPS},
      {"backtracks", MS_COUNTER_BACKTRACKS},
      {"visited", MS_COUNTER_VISITED},
      {"stored", MS_COUNTER_STORED},
      {"examined", MS_COUNTER_EXPANDED},
      {"crashes", MS_COUNTER_CRASHES},
      {"replayed", MS_COUNTER_REPLAYED}}},
    {"side",
     {{"up", 1 << MS_UP},
      {"down", 1 << MS_DOWN},
      {"left", 1 << MS_LEFT},
      {"right", 1 << MS_RIGHT}}},
    {"cellFlag",
     {{"open", MS_HTML_CELL_OPEN}, {"start", MS_HTML_CELL_START}, {"goal", MS_HTML_CELL_GOAL}}},
};

void ms_print_html_constants(struct ms_output *out) {
    for (size_t i = 0; i < MS_COUNT(groups); i++) {
        const struct constant *members = groups[i].members;
        ms_write_formatted(out, "%c\"%s\":", i ? ',' : '{', groups[i].name);
        for (size_t j = 0; members[j].name; j++)
            ms_write_formatted(out, "%c\"%s\":%u", j ? ',' : '{', members[j].name,
                               members[j].value);
        ms_write_char(out, '}');
    }
    ms_write_char(out, '}');
}
