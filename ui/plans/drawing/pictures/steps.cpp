#include "ui/plans/drawing/pictures/steps.h"

#include "ui/plans/drawing/pictures/lettering.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>

namespace assay::ui {
namespace {

struct Steps {
    Q_DECLARE_TR_FUNCTIONS(Steps)
};

QString patternFor(NodeKind kind)
{
    switch (kind) {
    case NodeKind::Slice:
        return Steps::tr("Input slice %1");
    case NodeKind::Scratch:
        return Steps::tr("Scratch %1");
    case NodeKind::Stub:
        return Steps::tr("Callback %1");
    case NodeKind::Resource:
        return Steps::tr("Resource %1");
    case NodeKind::Call:
        return Steps::tr("Call %1");
    default:
        return Steps::tr("Step: %1");
    }
}

QLineF lineAcross(const QRectF& row, double y, double indent)
{
    return {row.left() + indent, y, row.right(), y};
}

} // namespace

QString descriptionOf(const Node& node)
{
    const QString pattern = node.folded ? Steps::tr("Folded: %1") : patternFor(node.kind);
    const QString named = pattern.arg(labelOf(node.title));
    return node.detail.empty() ? named : Steps::tr("%1, %2").arg(named, labelOf(node.detail));
}

QString descriptionOf(const Node& node, const Port& port)
{
    const QString declared = (labelOf(port.type) + ' ' + labelOf(port.parameter)).trimmed();
    return Steps::tr("Parameter %1 of %2: %3").arg(declared, labelOf(node.title), valueOf(port));
}

QString searchedWords(const Node& node)
{
    const QString words = labelOf(node.title) + ' ' + labelOf(node.place.id);
    return node.kind == NodeKind::Call
               ? words
               : words + ' ' + labelOf(node.detail) + ' ' + toQString(node.contents);
}

QString valueOf(const Port& port)
{
    return port.value ? labelOf(*port.value) : Steps::tr("not set");
}

bool isSelectable(const Node& node)
{
    return node.kind != NodeKind::Otherwise && node.kind != NodeKind::End;
}

QRectF foldHandleOf(const Node& node, const QRectF& line)
{
    if (!isContainer(node.kind))
        return {};
    return {line.right() - foldHandleWidth, line.top(), foldHandleWidth, line.height()};
}

std::vector<Gap> gapsBetween(std::span<const Node> nodes, const std::vector<Group>& groups,
                             std::span<const QRectF> rows, double indent)
{
    constexpr double outside = 4;
    std::vector<Gap> gaps;
    const auto addAbove = [&](std::size_t row, double inset, const QString& description) {
        const double above = row > 0 ? rows[row - 1].bottom() : rows[row].top() - 2 * outside;
        gaps.push_back({*nodes[row].gapAbove,
                        lineAcross(rows[row], (above + rows[row].top()) / 2, inset), description});
    };
    for (std::size_t row = 0; row < nodes.size(); ++row) {
        if (nodes[row].gapAbove && isSelectable(nodes[row]))
            addAbove(row, 0, Steps::tr("Move before “%1”").arg(labelOf(nodes[row].title)));
    }
    for (const Group& group : groups) {
        const Node& head = nodes[group.head];
        const QString intoElse =
            Steps::tr("Move into the else arm of “%1”").arg(labelOf(head.title));
        addAbove(group.otherwise.value_or(group.end), indent,
                 Steps::tr("Move into “%1”").arg(labelOf(head.title)));
        if (group.otherwise) {
            addAbove(group.end, indent, intoElse);
        } else if (head.kind == NodeKind::Choice) {
            // An empty second arm is not drawn, so its choice's bottom edge stands for it.
            gaps.push_back({{Anchor::EndOfSecondChild, head.place.id},
                            lineAcross(rows[group.end], rows[group.end].bottom() - 3, indent),
                            intoElse});
        }
    }
    if (!nodes.empty()) {
        const QRectF& last = rows[nodes.size() - 1];
        gaps.push_back({Position{}, lineAcross(last, last.bottom() + 2 * outside, 0),
                        Steps::tr("Move to the end of the plan")});
    }
    return gaps;
}

} // namespace assay::ui
