"""Usage: print_route.py BUG FILE. Prints a route as positions.
BUG names a bug to inject, or is "none".

FILE has either # for walls and the markers S and E, or a size line and a 0/1 matrix in which 1 is a
wall and the route runs from the top left to the bottom right.
"""
import sys

bug, path = sys.argv[1:]
lines = open(path).read().splitlines()
if lines[0][0].isdigit():
    grid = [["#" if field == "1" else " " for field in line.split()] for line in lines[1:]]
    grid[0][0], grid[-1][-1] = "S", "E"
else:
    grid = lines
row_count, col_count = len(grid), len(grid[0])
if bug == "swapped-size":
    row_count, col_count = col_count, row_count
if bug == "off-by-one":
    col_count -= 1
steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def find_symbol(symbol):
    return next((row, line.index(symbol)) for row, line in enumerate(grid) if symbol in line)


start, goal = find_symbol("S"), find_symbol("E")
parents, frontier = {start: None}, [start]
while frontier:
    row, col = cell = frontier.pop() if bug == "depth-first" else frontier.pop(0)
    for row_step, col_step in steps:
        r, c = neighbor = row + row_step, col + col_step
        is_inside = 0 <= r < row_count and 0 <= c < col_count
        if is_inside and grid[r][c] != "#" and neighbor not in parents:
            parents[neighbor] = cell
            frontier.append(neighbor)
if goal not in parents and bug != "assumes-route":
    print("No path")
    sys.exit(1)
route = [goal]
while route[0] != start:
    route.insert(0, parents[route[0]])
print([cell[::-1] for cell in route] if bug == "swapped-output" else route)
