/* Expands the {{placeholders}} in the template page.html. */
#include "print/html/page.h"

#include "print/core/markup.h"
#include "print/html/constants.h"

static const char page_template[] = {
#embed "page.html" suffix(, 0)
};

static const unsigned char style_sheet[] = {
#embed "page.css"
};

/* The files are concatenated into one module, each after those that it uses. */
static const unsigned char script[] = {
#embed "constants.js" suffix(, )
#embed "dom.js" suffix(, )
#embed "recording.js" suffix(, )
#embed "painter.js" suffix(, )
#embed "maze_view.js" suffix(, )
#embed "panel.js" suffix(, )
#embed "player.js"
};

/* Expands `text` up to the placeholder at `end`, or up to its terminator if `end` is nullptr. */
static void expand_template(struct ms_output *out, const char *text, const char *end,
                            const char *title) {
    for (const char *tag; (tag = strstr(text, "{{")) != end; text = strstr(tag, "}}") + 2) {
        ms_write_bytes(out, text, (size_t)(tag - text));
        if (strstr(tag, "{{title}}") == tag) ms_out_escaped(out, title);
        if (strstr(tag, "{{style}}") == tag) ms_write_bytes(out, style_sheet, sizeof style_sheet);
        if (strstr(tag, "{{constants}}") == tag) ms_print_html_constants(out);
        if (strstr(tag, "{{script}}") == tag) ms_write_bytes(out, script, sizeof script);
    }
    ms_write_bytes(out, text, end ? (size_t)(end - text) : strlen(text));
}

void ms_html_begin_page(struct ms_output *out, const char *title) {
    expand_template(out, page_template, strstr(page_template, "{{content}}"), title);
}

void ms_html_end_page(struct ms_output *out) {
    expand_template(out, strstr(page_template, "{{content}}"), nullptr, "");
}
