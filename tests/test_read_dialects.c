/* Tests the detection and parsing of each input format, and its error messages. */
#include "support/parse_cases.h"
#include <math.h>

/* One 2x3 maze in several formats. The route from the top left to the bottom right has 5 moves. */
#define LINE_ART "+---+---+---+\n|   |       |\n+   +   +   +\n|       |   |\n+---+---+---+"
#define CORNER_RESULT "2x3 0,0 1,2 5"
#define GRID_RESULT "3x3 0,0 2,2 4"
#define NUM_RECORDS "0 0 0 0 1 1\n0 1 1 1 0 1\n1 0 0 1 1 0\n1 1 1 0 0 1\n2 0 0 1 1 1\n"
#define MICROMOUSE_RESULT "2x3 1,0 0,1;1,1 1"
#define MOVINGAI_HEADER "type octile\nheight 3\nwidth 3\nmap\n"

static const struct parse_case line_art_cases[] = {
    {"posts every four", LINE_ART, CORNER_RESULT},
    {"posts every three", "+--+--+--+\n|  |     |\n+  +  +  +\n|     |  |\n+--+--+--+",
     CORNER_RESULT},
    {"posts every two", "+-+-+-+\n| |   |\n+ + + +\n|   | |\n+-+-+-+", CORNER_RESULT},
    {"no posts", " - - - \n|.|. .|\n       \n|. .|.|\n - - - ", CORNER_RESULT},
    {"no posts, trimmed", " - - -\n|.|. .|\n\n|. .|.|\n - - -", CORNER_RESULT},
    {"tall cells",
     "+--+--+--+\n|  |     |\n|  |     |\n+  +  +  +\n|     |  |\n|     |  |\n+--+--+--+",
     CORNER_RESULT},
    {"box drawing", "┌─┬───┐\n│ │   │\n│ ╵ ╷ │\n│   │ │\n└───┴─┘", CORNER_RESULT},
    {"underscores", " _ _ _\n| |   |\n|_ _|_|", CORNER_RESULT},
    {"joined underscores", "_______\n| |   |\n|___|_|", CORNER_RESULT},
    {"tall underscores", " ________\n|  |     |\n|  |     |\n|     |  |\n|_____|__|",
     CORNER_RESULT},
    {"a title, a size and an indent",
     "A small one\n2 3\n  +-+-+-+\n  | |   |\n  + + + +\n  |   | |\n  +-+-+-+", CORNER_RESULT},
    {"double-spaced", "+-+-+-+\n\n| |   |\n\n+ + + +\n\n|   | |\n\n+-+-+-+", CORNER_RESULT},
    {"a trailing comment with strokes",
     "+-+-+-+\n| |   |  +10 points | good\n+ + + +\n|   | |\n+-+-+-+\nKey: | is a wall",
     CORNER_RESULT},
    {"a marker on a post", "+-+-+-+\n| |   |\n+ S + +\n|   | |\n+-+-+-+", "3:3 on a post"},
    {"markers", "+-+-+-+\n|e|  s|\n+ + + +\n|   | |\n+-+-+-+", "2x3 0,2 0,0 4"},
    {"gaps, one trimmed away", "+-+ +-+\n| |   |\n+ + + +\n|   |\n+-+-+-+", "2x3 0,1 1,2 2"},
    {"a row with no bars", "+-+-+\n|   |\n+ +-+\n     \n+-+-+", "2x2 1,0 1,1 1"},
    {"markers in the outer wall", "+-S-+---+\n|   |   |\n+   +   +\n|       E\n+---+---+",
     "2x2 0,0 1,1 2"},
    {"labels", "     +-+-+-+\n       |   |\n     + + + +\n     |   |   <- start\n     +-+-+-+",
     "2x3 1,2 0,0 5"},
    {"micromouse posts",
     "o---o---o---o\n|   |       |\no   o   o   o\n|       |   |\no---o---o---o",
     MICROMOUSE_RESULT},
    {"the file name is ignored", LINE_ART, CORNER_RESULT, {.file_name = "contest.map"}},
    {"positions in cells", LINE_ART, "2x3 1,0 0,2 3", {START(-1, 0), GOAL(0, 2)}},
    {"a stream", LINE_ART "\n\n" LINE_ART "\n" LINE_ART,
     CORNER_RESULT " | " CORNER_RESULT " | " CORNER_RESULT},
    {"a misaligned bar", "+---+---+\n|  |    |\n+---+---+", "2:4 not aligned"},
    {"half a wall", "+---+---+\n|       |\n+-- +   +\n|       |\n+---+---+", "3:2 partly drawn"},
    {"truncated in a row", "+-+-+-+\n| |   |\n+ + + +\n|   | |", "4:1 no bottom wall"},
    {"truncated at a wall", "+-+-+-+-+-+\n|         |\n+ + + + + +", "1:1 no outer wall"},
    {"an unknown marker", "+-+-+\n|$  |\n+-+-+", "2:2 --start"},
    {"an unknown marker at --start", "+-+-+\n|$  |\n+-+-+", "1x2 0,0 0,1 1", {START(0, 0)}},
    {"two starts", "+-+-+-+\n|S S E|\n+-+-+-+", "2:4 a second start"},
    {"tiles in bars and dashes", "-----\n|S|E|\n|   |\n-----", "4x5 1,1 1,3 4", {.wall = "-|"}},
};

static const struct parse_case cell_list_cases[] = {
    {"hex", "B93\nC6E", CORNER_RESULT},
    {"lowercase hex with endpoints and a route", "b93\nc6e\n\n(2,0)\n(0,1)\nWSW", "2x3 0,2 1,0 3"},
    {"hex with inconsistent walls", "B93\nC6E\nD56", "3:3 cells 1,2 and 2,2", {.dialect = "hex"}},
    {"hex with a short row", "B93\n82A\nC4", "3:3 3 hex digits"},
    {"one row of hex", "D57", "1x3 0,0 0,2 2", {.dialect = "hex"}},
    {"num", NUM_RECORDS "2 1 1 1 0 0", MICROMOUSE_RESULT},
    {"num twice", NUM_RECORDS "2 1 1 1 0 0\n\n" NUM_RECORDS "2 1 1 1 0 0",
     MICROMOUSE_RESULT " | " MICROMOUSE_RESULT},
    {"num with a line missing", NUM_RECORDS "Oops", "5:1 only 5 cells"},
    {"num with a cell twice", NUM_RECORDS "2 0 0 1 1 1", "6:1 twice", {.dialect = "num"}},
    {"num with inconsistent walls", NUM_RECORDS "2 1 1 1 0 1", "6:0 cells 0,1 and 0,2"},
    {"two matrices of walls", "2 3\n1 0 1\n0 1 1\n\n0 0 0\n1 1 1", CORNER_RESULT},
    {"pyamaze with its default endpoints", "cell,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,0",
     "1x2 0,1 0,0 1"},
    {"six columns of tiles", "0 0 0 0 1 1\n0 1 1 0 0 1\n1 0 0 0 0 0", "3x6 0,0 2,5 7"},
};

static const struct parse_case tile_cases[] = {
    {"python", "maze = [\n  [0, 0, 1],  # top\n  [1, 0, 1],\n  [1, 0, 0],\n]", GRID_RESULT},
    {"c", "int maze[3][3] = {{0,0,1}, /* one\n two */ {1,0,1}, // three\n{1,0,0}};", GRID_RESULT},
    {"java", "int[][] maze = new int[][] {\n{0, 0, 1},\n{1, 0, 1},\n{1, 0, 0}\n};", GRID_RESULT},
    {"empty rows", "[\";;\"]", "1:1 no rows"},
    {"two arrays", "maze1 = [[0,0],[1,0]]\n# another\nmaze2 = [[0,1],[1,0]]",
     "2x2 0,0 1,1 2 | 2x2 0,0 1,1 none"},
    {"JSON Lines", "{\"grid\":[\"S.\",\"#E\"]}\n{\"grid\":[\"S#\",\"#E\"]} {\"grid\":[\"SE\"]}",
     "2x2 0,0 1,1 2 | 2x2 0,0 1,1 none | 1x2 0,0 0,1 1"},
    {"a number too large for Jansson", "{\"seed\":18446744073709551615,\"grid\":[[0,0]]}",
     "1x2 0,0 0,1 1"},
    {"a spreadsheet's error in the first cell", "#DIV/0!,0,1,0\n1,0,1,0\n1,0,0,0",
     "1:1 neither a whole number"},
    {"a comment on the first row", "..#.  <- top row\n..#.\n#...\n###.",
     "1:7 cannot tell what '<'"},
    {"an indent with no outer wall", "    S  #\n    ## #\n    ####\n    E  #",
     "1:1 could be an indent"},
    {"spaces declared as floor", "  S#\n  ##\n  E#", "3x4 0,2 2,2 4", {.open = " "}},
    {"a legend that overrides the default", "# 1 is open, 0 is wall\n2 1\n0 1\n3 1",
     "3x2 0,0 2,0 4"},
    {"that legend, resolved by --open", "0 = wall\n2 1\n0 1\n3 1", "3x2 0,0 2,0 4", {.open = "1"}},
    {"a legend that matches the default", "wall=1, open=0\n0 = open, 1 = wall\n0 0 1\n1 0 0",
     "2x3 0,0 1,2 3"},
    {"numbered rows", "1,0,0,1\n2,1,0,1\n3,1,0,0", "2:1 or number the rows"},
    {"a value after a stray bracket", "{)k", "1:1 no rows | 1:1 'k'", {.dialect = "array"}},
    {"a whole row of spaces", "S#E\n   \n  #\n###", "4x3 0,0 0,2 4"},
    {"numpy", "array([[0., 0., 1.],\n       [1., 0., 1.],\n       [1., 0., 0.]])", GRID_RESULT},
    {"rows in brackets", "[0 0 1]\n[1 0 1]\n[1 0 0]", GRID_RESULT},
    {"characters", "[['S', ' ', '#'], ['#', ' ', '#'], ['#', ' ', 'E']]", GRID_RESULT},
    {"strings", "maze = [\n\"S #\",\n\"# #\",\n\"##E\"]", "3x3 0,0 2,2 none"},
    {"positions after an array", "maze = [[0,0,1],[1,0,1],[1,0,0]]\n\nstart = (1, 1)\nend = (2, 2)",
     "3x3 1,1 2,2 2"},
    {"an array on each line", "[[0,0],[1,0]]\n[[0,1],[1,0]]", "2x2 0,0 1,1 2 | 2x2 0,0 1,1 none"},
    {"a short row in an array", "[[0,0,1],\n [1,0]]", "2:6 this row has 2 values"},
    {"a truncated array", "[[0,0,1],\n [1,0,1],", "1:1 never closed"},
    {"deep nesting", "[[[[[[0]]]]]]", "1:4 no deeper"},
    {"an object", "{\"maze\": [[0,0,1],[1,0,1],[1,0,0]]}", GRID_RESULT},
    {"an object with endpoints",
     "{\n\"Grid\": [\"..#.\", \"#...\"],\n\"start\": [1, 3], \"end\": [0, 3]\n}", "2x4 1,3 0,3 1"},
    {"endpoints with named axes",
     "{\"grid\": [[0,0],[0,0]], \"start\": {\"x\": 1, \"y\": 0}, \"goal\": {\"row\": 1, \"col\": 1}}",
     "2x2 0,1 1,1 1"},
    {"ambiguous endpoints", "{\"grid\": [[0,0],[0,0]], \"start\": [0, 1], \"goal\": [1, 1]}",
     "1:1 or --start=1,0 --goal=1,1 (positions are x,y"},
    {"endpoints that are not positions", "{\"grid\": [[0,0],[0,0]], \"start\": \"left\"}",
     "1:1 --start"},
    {"a list of grids is rejected", "[[[0,0],[0,0]],[[0,0],[0,0]]]", "1:16 no deeper"},
    {"positions in brackets below an array", "maze = [[0,0,1],[1,0,1],[1,0,0]]\n[1,1]\n[2,2]",
     "3x3 1,1 2,2 2"},
    {"endpoints in a nested object",
     "{\"config\": {\"start\": [1,1], \"goal\": [2,2], \"size\": 40}, \"grid\": [[0,0,1],[1,0,1],[1,0,0]]}",
     "3x3 1,1 2,2 2"},
    {"a legend in an object", "{\"wall\": 0, \"grid\": [[0,0,1],[1,0,1],[1,0,0]]}", "1:1 --open=1"},
    {"no grid", "{\"name\": 1}", "1:1 no array of rows"},
    {"a null in the grid", "{\"grid\": [[0,null]]}", "1:14 'null' is neither"},
    {"bad JSON", "{\"grid\": [[0,0]] 1}", "1:18 expected"},
    {"movingai", MOVINGAI_HEADER ".G@\nTSW\nO..", GRID_RESULT},
    {"movingai with a row missing", MOVINGAI_HEADER "...\n...", "3:1 but the grid is 2x3"},
    {"movingai with a huge size", "type octile\nheight 99999999\nwidth 3\nmap\n...",
     "0:0 exceeds the limit"},
};

#define LITERAL "{{0, 0, 1}, {1, 0, 1}, {1, 0, 0}}"
#define LIST "[[0, 0, 1], [1, 0, 1], [1, 0, 0]]"

static const struct parse_case program_cases[] = {
    {"C with tables and a solution matrix",
     "#include <stdio.h>\n#define N 3\n\nint dx[4] = {1, 0, -1, 0};\nint m[N][N] = " LITERAL
     ";\nint sol[N][N] = {{0,0,0},{0,0,0},{0,0,0}};\nint main(void)\n{\n  x++;\n  return 0;\n}",
     GRID_RESULT},
    {"a brace on its own line",
     "int main()\n{\n  int a[3][3] =\n  {\n  {0,0,1},\n  {1,0,1},\n  {1,0,0}\n  };\n}",
     GRID_RESULT},
    {"offsets first", "D = [[1, 0], [0, 1], [-1, 0]]\nm = " LIST, GRID_RESULT},
    {"a list of words", "import sys\nw = ['north', 'south', 'right']\nm = " LIST, GRID_RESULT},
    {"an expected result", "import sys\nm = " LIST "\nexpected = " LIST, GRID_RESULT},
    {"two mazes", "import sys\na = " LIST "\nrun(a)\nb = " LIST "\nrun(b)",
     GRID_RESULT " | " GRID_RESULT},
    {"strings", "import sys\nm = [\n  \"S.#\",\n  \"#.#\",\n  \"#.E\"]\nprint(m)", GRID_RESULT},
    {"a drawing in a comment", "/*\n..#\n#.#\n#..\n*/\nint m[3][3] = " LITERAL ";\n/* end */",
     GRID_RESULT},
    {"a literal in a docstring", "\"\"\"\nm = [[0,1,0],[1,1,0],[0,0,0]]\n\"\"\"\nm = " LIST,
     GRID_RESULT},
    {"endpoints among code",
     "import time\nmaze = " LIST
     "\nstart = (1, 1)\nif x == end_x and y == 0:\n  end = time.time()\ngoal = (2, 2)",
     "3x3 1,1 2,2 2"},
    {"constructed endpoints",
     "class A {\nint[][] maze = " LITERAL
     ";\nPoint start = new Point(1, 1);\nint endRow = 2, endCol = 2;\n}",
     "3x3 1,1 2,2 2"},
    {"endpoints that cannot be parsed", "import a\nmaze = " LIST "\nstart = make(1, 1)",
     "3:1 cannot tell which positions"},
    {"a legend in a comment", "import a\n# 0 is a wall\nmaze = " LIST, "3:1 --open=1"},
    {"a damaged maze", "import a\nmaze = [[0,0,1],\n [1,0]]", "3:6 this row has 2 values"},
    {"small arrays alone", "a = [[0,0],[1,0]]\nb = [[0,1],[1,0]]",
     "2x2 0,0 1,1 2 | 2x2 0,0 1,1 none"},
    {"labels below a declaration",
     "int m[3][3] = " LITERAL ";\nrun(m);\nStart: (1, 1)\nGoal: (2, 2)", "3x3 1,1 2,2 2"},
    {"a drawing in a string", "maze = \"\"\"\n..#\n#.#\n#..\n\"\"\"", GRID_RESULT},
    {"endpoints in a call",
     "m = " LIST "\nprint(find_path(m, (1, 1), (2, 2)))\ndraw(m, 0, 0, 9, 9)", "3x3 1,1 2,2 2"},
    {"code above plain rows", "solve(it)\n0 0 1\n1 0 1\n1 0 0", GRID_RESULT},
};

#define BOX "#####\n#S# #\n#  E#\n#####"
#define BOX_RESULT "4x5 1,1 2,3 3"
#define WIDE "0 0 1 0\n1 0 1 1\n1 0 0 0"
#define WIDE_RESULT "3x4 0,0 2,3 5"

static const struct parse_case number_line_cases[] = {
    {"a digit above a drawing", "0\n" BOX, BOX_RESULT},
    {"a sparse first row", ";1;;1;\n;1;S;1;\n;1;;;\nE;;;1;", "4x5 1,2 3,0 4", {.wall = "1"}},
    {"a sparse first row with spaces",
     " ;1; ;1; \n ;1;S;1; \n ;1; ; ; \nE; ; ;1; ",
     "4x5 1,2 3,0 4",
     {.wall = "1"}},
    {"a count of one", "1\n" WIDE, WIDE_RESULT},
    {"the number of rows", "3\n" WIDE, WIDE_RESULT},
    {"a limit", "250\n" WIDE, WIDE_RESULT},
    {"a size and a limit", "4 5 250\n" BOX, BOX_RESULT},
    {"a size and a limit above numbers", "3 4 9\n" WIDE, WIDE_RESULT},
    {"a pair that fits nothing", "70 80\n" BOX, BOX_RESULT},
    {"a pair above an unmarked grid", "7 9\n" WIDE, "1:1 size of 7x9"},
    {"a square with a row missing", "4\n" WIDE, "1:1 size of 4x4"},
    {"a size with a row missing", "5 5\n" BOX, "1:1 size of 5x5"},
    {"a limit and a row missing", "5 5 250\n" BOX, "1:1 these numbers"},
    {"a truncated row", WIDE "\n1", "4:2 this row has 1 values"},
    {"a count above one complete maze", "2\n4 5\n" BOX "\n\n", BOX_RESULT},
    {"a header or weights", "0,1,2,3,4\n1,1,1,1,1", "1:1 header", {.weights = true}},
    {"weights that count up",
     "1,2,3,4,5\n1,1,1,1,1",
     "2x5 0,0 1,4 5",
     {.dialect = "tiles", .weights = true}},
    {"weights that count up, with a size",
     "2 5\n1,2,3,4,5\n1,1,1,1,1",
     "2x5 0,0 1,4 5",
     {.weights = true}},
    {"a size or weights", "3 2\n1 2\n3 4\n5 6", "1:1 the size", {.weights = true}},
    {"positions above weights",
     "1,1\n2,2\n5,5,5,5\n5,5,5,5\n5,5,5,5",
     "3x4 1,1 2,2 2",
     {.weights = true}},
};

static const struct parse_case missing_data_cases[] = {
    {"omitted columns", "[[0 0 ... 0 0]\n [0 0 ... 0 0]]", "1:7 numpy.savetxt"},
    {"omitted columns at a line break", "[[0 0 ...\n  0 0]\n [0 0 ...\n  0 0]]", "1:7 omitted"},
    {"omitted rows", "array([[0, 0],\n ...,\n [0, 0]])", "2:2 omitted"},
    {"a data frame", "   0  1  ...  8  9\n0  0  0  ...  0  0\n1  0  0  ...  0  0", "1:10 omitted"},
    {"a line continuation", "m = [0 0 ...\n 1; 1 0 1; ... % two\n 1 0 0]", GRID_RESULT},
    {"a null character in JSON", "{\"name\": \"a\\u0000\", \"grid\": " LIST "}", GRID_RESULT},
};

static const struct notation_case {
    const char *name, *text;
    double expected; /* the weight at 0,1, or 0 for an error */
} notation_cases[] = {
    {"a comma beside a decimal point", "1,\"1,200\",1\n1,1.5,1", 1200},
    {"a comma beside a decimal comma", "1;1,200;1\n1;1,5;1", 1.2},
    {"a point beside a decimal comma", "1;1.200;1\n1;1,5;1", 1200},
    {"a point after a decimal comma", "1,5;1.200;1\n1;1;1", 1200},
    {"a point alone", "1,1.200,1\n1,1,1", 1.2},
    {"a comma alone", "1,\"1,200\",1\n1,1,1", 0},
    {"a point alone among semicolons", "1;1.200;1\n1;1;1", 0},
    {"a leading zero", "1;0,200;1\n1;1;1", 0.2},
    {"both marks", "1;1.200,5;1\n1;1;1", 1200.5},
    {"a space and three decimals", "1;1 200,500;1\n1;1;1", 1200.5},
    {"two groups", "1\t1,200,000\t1\n1\t1\t1", 1200000},
    {"a no-break space", "1;1\u00A0200;1\n1;1;1", 1200},
    {"contradictory marks", "1;1.5;1\n1;1,5;1", 0},
    {"an unsigned exponent", "1 2e3 1\n1 1 1", 2000},
};

static void test_parses_number_notation(void **state) {
    const struct notation_case *row = *state;
    struct ms_maze *maze;
    const enum ms_status status = ms_read(
        row->text, strlen(row->text), &(struct ms_read_options){.weights = true}, &maze, &error);
    assert_int_equal(status, row->expected > 0 ? MS_OK : MS_BAD_INPUT);
    if (status != MS_OK) return;
    assert_true(fabs(ms_maze_get_weight(maze, (struct ms_pos){0, 1}) - row->expected) < 1e-9);
    ms_maze_free(maze);
}

static void test_reports_ignored_number(void **) {
    constexpr char TEXT[] = "250\n" BOX;
    struct ms_maze *maze;
    assert_ok(ms_read(TEXT, strlen(TEXT), nullptr, &maze, &error));
    assert_non_null(strstr(ms_maze_assumptions(maze), "ignoring the number 250"));
    ms_maze_free(maze);
}

static void test_parses_binary_maz(void **) {
    /* A maze whose only inner wall is east of the start. */
    uint8_t walls[257] = {};
    for (size_t i = 0; i < 256; i++)
        walls[i] = (uint8_t)((i % 16 == 15) | (i / 16 == 15 || i == 0) << 1 | (i % 16 == 0) << 2 |
                             (i < 16 || i == 16) << 3);
    assert_parses_as(walls, 256, nullptr, "16x16 15,0 7,7;7,8;8,7;8,8 14");
    assert_parses_as(walls, 256, &(struct ms_read_options){GOAL(15, 1)}, "16x16 15,0 15,1 3");
    assert_parses_as(walls, 257, nullptr, "0:0 exactly 256");
    walls[16] ^= 8;
    assert_parses_as(walls, 256, nullptr, "0:0 disagree");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_parses_binary_maz),
                                       cmocka_unit_test(test_reports_ignored_number)};
    return run_table_tests(line_art_cases, test_parses_as_expected) +
               run_table_tests(cell_list_cases, test_parses_as_expected) +
               run_table_tests(tile_cases, test_parses_as_expected) +
               run_table_tests(program_cases, test_parses_as_expected) +
               run_table_tests(number_line_cases, test_parses_as_expected) +
               run_table_tests(missing_data_cases, test_parses_as_expected) +
               run_table_tests(notation_cases, test_parses_number_notation) +
               cmocka_run_group_tests(tests, nullptr, nullptr) !=
           0;
}
