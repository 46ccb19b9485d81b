// What both drawings say and do about the steps of a plan, wherever they put them.
#pragma once

#include "engine/draw/outline.h"
#include "ui/plans/drawing/pictures/picture.h"

#include <span>

namespace assay::ui {

// In words: "Call tree_parse, if doc".
QString descriptionOf(const Node& node);
QString descriptionOf(const Node& node, const Port& port);
QString searchedWords(const Node& node);
QString valueOf(const Port& port);

// A node that stands for a place of its own, unlike the dividers of a group.
bool isSelectable(const Node& node);

// Where a click folds or unfolds a container, at the end of its line. Empty for any other node.
inline constexpr double foldHandleWidth = 22;
QRectF foldHandleOf(const Node& node, const QRectF& line);

// `rows` are the areas of the outline's nodes. A gap's line is indented as the step dropped there
// would be.
std::vector<Gap> gapsBetween(std::span<const Node> nodes, const std::vector<Group>& groups,
                             std::span<const QRectF> rows, double indent);

} // namespace assay::ui
