/** Includes all public headers. */
#ifndef MAZESOLVE_H
#define MAZESOLVE_H

#include "generate.h"
#include "grade.h"
#include "judge.h"
#include "print.h"
#include "program.h"
#include "read.h"
#include "sample.h"
#include "scenario.h"
#include "solve.h"
#include "stage.h"
#include "study.h"

#endif
