/* Usage: peers tcod|igraph FILE
 *
 * Solves each maze of a file in the `text` format with another library, and prints the lengths.
 * A file of digits is solved as plain_dijkstra.c does. */
#include <igraph.h>
#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct maze {
    const char *text;
    int rows, cols, start, goal; /* `start` and `goal` are offsets in `text` */
};

static long solve_with_tcod(const struct maze *maze) {
    const int stride = maze->cols + 1;
    TCOD_Map *map = TCOD_map_new(maze->cols, maze->rows);
    for (int y = 0; y < maze->rows; y++)
        for (int x = 0; x < maze->cols; x++)
            TCOD_map_set_properties(map, x, y, true, maze->text[y * stride + x] != '#');
    TCOD_path_t path = TCOD_path_new_using_map(map, 0);
    bool found = TCOD_path_compute(path, maze->start % stride, maze->start / stride,
                                   maze->goal % stride, maze->goal / stride);
    long length = found ? TCOD_path_size(path) : -1;
    TCOD_path_delete(path);
    TCOD_map_delete(map);
    return length;
}

static long solve_with_igraph(const struct maze *maze) {
    const int stride = maze->cols + 1;
    igraph_vector_int_t edges, route;
    igraph_t graph;
    igraph_vector_int_init(&edges, 0);
    igraph_vector_int_init(&route, 0);
    for (int at = 0; at < (maze->rows - 1) * stride; at++) {
        for (int step = 1; step <= stride && maze->text[at] != '#' && maze->text[at] != '\n';
             step += stride - 1) {
            if (maze->text[at + step] == '#') continue;
            igraph_vector_int_push_back(&edges, at);
            igraph_vector_int_push_back(&edges, at + step);
        }
    }
    igraph_create(&graph, &edges, maze->rows * stride, IGRAPH_UNDIRECTED);
    igraph_get_shortest_path(&graph, &route, nullptr, maze->start, maze->goal, IGRAPH_ALL);
    long length = igraph_vector_int_size(&route) - 1;
    igraph_destroy(&graph);
    igraph_vector_int_destroy(&route);
    igraph_vector_int_destroy(&edges);
    return length;
}

static float get_weight(int from_x, int from_y, int x, int y, void *context) {
    (void)from_x, (void)from_y;
    const struct maze *maze = context;
    return (float)(maze->text[y * (maze->cols + 1) + x] - '0');
}

static long compute_cost_with_tcod(struct maze *maze) {
    TCOD_dijkstra_t search =
        TCOD_dijkstra_new_using_function(maze->cols, maze->rows, get_weight, maze, 0);
    TCOD_dijkstra_compute(search, 1, 1);
    const float cost = TCOD_dijkstra_get_distance(search, maze->cols - 2, maze->rows - 2);
    TCOD_dijkstra_delete(search);
    return (long)(cost + 0.5);
}

static long compute_cost_with_igraph(const struct maze *maze) {
    const int stride = maze->cols + 1, steps[] = {-stride, stride, -1, 1};
    igraph_vector_int_t edges;
    igraph_vector_t weights;
    igraph_matrix_t cost;
    igraph_t graph;
    igraph_vector_int_init(&edges, 0);
    igraph_vector_init(&weights, 0);
    igraph_matrix_init(&cost, 1, 1);
    for (int at = 0; at < maze->rows * stride; at++) {
        for (int i = 0; i < 4 && maze->text[at] > '0'; i++) {
            if (maze->text[at + steps[i]] == '0') continue;
            igraph_vector_int_push_back(&edges, at + steps[i]);
            igraph_vector_int_push_back(&edges, at);
            igraph_vector_push_back(&weights, maze->text[at] - '0');
        }
    }
    igraph_create(&graph, &edges, maze->rows * stride, IGRAPH_DIRECTED);
    igraph_distances_dijkstra(&graph, &cost, igraph_vss_1(maze->start), igraph_vss_1(maze->goal),
                              &weights, IGRAPH_OUT);
    const long min_cost = (long)MATRIX(cost, 0, 0);
    igraph_destroy(&graph);
    igraph_matrix_destroy(&cost);
    igraph_vector_destroy(&weights);
    igraph_vector_int_destroy(&edges);
    return min_cost;
}

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[2], "rb") : nullptr;
    char *all = nullptr;
    size_t capacity = 0;
    if (!file || getdelim(&all, &capacity, '\0', file) < 0) return 2;
    if (*all == '0') {
        const int stride = (int)strcspn(all, "\n") + 1, size = (int)strlen(all);
        struct maze maze = {all, size / stride, stride - 1, stride + 1, size - stride - 3};
        printf("%ld\n", strcmp(argv[1], "tcod") == 0 ? compute_cost_with_tcod(&maze)
                                                     : compute_cost_with_igraph(&maze));
    }
    for (const char *text = all; *text == '#';) {
        struct maze maze = {text, 0, (int)strcspn(text, "\n"), (int)(strchr(text, 'S') - text),
                            (int)(strchr(text, 'E') - text)};
        for (; *text == '#'; text += maze.cols + 1)
            maze.rows++;
        text += *text == '\n';
        printf("%ld\n",
               strcmp(argv[1], "tcod") == 0 ? solve_with_tcod(&maze) : solve_with_igraph(&maze));
    }
    free(all);
    return fclose(file);
}
