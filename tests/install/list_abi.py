"""Prints a line for each public struct, enumerator and function in Clang's JSON syntax tree."""

import json
import re
import sys


def get_type(node):
    return re.sub(r"\(unnamed.*?\)", "(unnamed)", node["type"]["qualType"])


def print_enumerators(enum):
    value = -1
    for constant in enum.get("inner", []):
        if constant["kind"] != "EnumConstantDecl":
            continue
        explicit = re.search(r'"value": "(-?\d+)"', json.dumps(constant))
        value = int(explicit[1]) if explicit else value + 1
        print("enum", constant["name"], value)


def print_declaration(node):
    name, children = node.get("name", ""), node.get("inner", [])
    if node["kind"] == "EnumDecl":
        print_enumerators(node)
    elif node["kind"] == "FunctionDecl" and name.startswith("ms_"):
        print("function", name, get_type(node))
    elif node["kind"] == "RecordDecl" and name.startswith("ms_") and children:
        fields = [child for child in children if child["kind"] == "FieldDecl"]
        print("struct", name, "; ".join(f"{get_type(field)} {field['name']}" for field in fields))
        for child in children:
            print_declaration(child)


for declaration in json.load(sys.stdin)["inner"]:
    print_declaration(declaration)
