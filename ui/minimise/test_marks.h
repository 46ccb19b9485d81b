// The mark that stands for one test. Its outline says what was cut, and its sign how the test went.
#pragma once

#include "engine/minimise/bisection_tree.h"

#include <QWidget>

namespace assay::ui {

inline constexpr int testMarkSize = 16;

void paintTestMark(QPainter& painter, const QPointF& centre, CutKind kind, TestState state);
QString labelOf(TestState state);

QWidget* makeTestLegend();

} // namespace assay::ui
