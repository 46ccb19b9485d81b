#include "ui/plans/drawing/gestures/connection.h"

#include "engine/edit/connect.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/drawing/pictures/lettering.h"
#include "ui/plans/drawing/pictures/picture.h"

namespace assay::ui {
namespace {

bool isPort(const Place& place)
{
    return place.kind == PlaceKind::Step && !place.parameter.empty();
}

bool isVariable(const Place& place)
{
    return place.kind == PlaceKind::Slice || place.kind == PlaceKind::Scratch ||
           place.kind == PlaceKind::Resource || place.kind == PlaceKind::Stub;
}

std::vector<Place> portsTaking(const Plan& plan, const Place& variable, const Picture& picture)
{
    std::vector<Place> ports;
    for (const Step* step : plan.calls()) {
        const Function* function = plan.function(step->call()->function);
        if (!function || !picture.spotOf({PlaceKind::Step, step->id}))
            continue;
        for (const Parameter& parameter : function->parameters) {
            if (std::ranges::count(connectable(plan, step->id, parameter.name), variable) > 0)
                ports.push_back({PlaceKind::Step, step->id, parameter.name});
        }
    }
    return ports;
}

QString nameOf(const Place& place)
{
    return labelOf(isPort(place) ? place.parameter : place.id);
}

} // namespace

std::optional<Connection> Connection::startingAt(const Plan& plan, const Place& from,
                                                 const Picture& picture)
{
    if (isVariable(from))
        return Connection{from, portsTaking(plan, from, picture)};
    if (!isPort(from))
        return std::nullopt;
    std::vector<Place> variables = connectable(plan, from.id, from.parameter);
    std::erase_if(variables, [&](const Place& variable) {
        return picture.standIn(variable).kind == PlaceKind::Step;
    });
    return Connection{from, std::move(variables)};
}

bool Connection::accepts(const Place& place) const
{
    return std::ranges::find(targets, place) != targets.end();
}

void Connection::aimAtNeighbour(int direction)
{
    if (targets.empty())
        return;
    const auto count = std::ssize(targets);
    const auto next = aim ? std::ranges::find(targets, *aim) - targets.begin() + direction : 0;
    aim = targets[static_cast<std::size_t>((next + count) % count)];
}

QString Connection::hint() const
{
    if (targets.empty())
        return tr("Nothing in this plan has a type that fits “%1”.").arg(nameOf(from));
    if (looseEnd || !aim)
        return tr("Drop “%1” on a lit target. Esc cancels.").arg(nameOf(from));
    return tr("Enter connects “%1” to “%2”. Arrows choose another, Esc cancels.")
        .arg(nameOf(from), nameOf(*aim));
}

void Connection::complete(PlanDocument& document) const
{
    if (!aim)
        return;
    const Place& port = isPort(from) ? from : *aim;
    const Place& variable = isPort(from) ? *aim : from;
    document.change(tr("Connect %1 to %2").arg(nameOf(port), nameOf(variable)),
                    connect(document.plan(), port.id, port.parameter, variable), {port});
}

} // namespace assay::ui
