#include "backends/sqlite/plan_table.h"

#include "backends/sqlite/portable_json.h"
#include "model/file/digest.h"
#include "model/format/certificate_file.h"
#include "model/format/plan_file.h"
#include "model/message/texts/project.def"

#include <fmt/format.h>

namespace assay::sqlite {
namespace {

constexpr std::string_view columns = "target, name, content, added_name, added_content, "
                                     "shipped_content, file_sha256, plan, static_results";

// Hands `use` the row's values in the order of `columns`.
template <class Use>
void withColumns(PlanRow& row, Use use)
{
    use(row.target, row.name, row.content, row.addedName, row.addedContent, row.shippedContent,
        row.copy.writtenSha256, row.portable, row.staticResults);
}

std::string selectWhere(std::string_view condition)
{
    return fmt::format("SELECT id, {} FROM plans WHERE {}", columns, condition);
}

} // namespace

PlanText::PlanText(GatedPlan plan, const Path& project)
    : gated(std::move(plan)),
      json(planToJson(gated.plan)),
      portable(toPortableJson(json, project)),
      content(sha256(portable))
{
}

std::optional<PlanRow> PlanTable::find(PlanId id)
{
    return rowIn(m_database.query(selectWhere("id = ?"), id));
}

std::optional<PlanRow> PlanTable::find(TargetId target, const std::string& name)
{
    return rowIn(m_database.query(selectWhere("target = ? AND name = ?"), target, name));
}

PlanRow PlanTable::require(PlanId id)
{
    std::optional<PlanRow> row = find(id);
    if (!row)
        throw Error(ErrorKind::BadInput, text::projectPlanGone(m_project));
    return std::move(*row);
}

std::vector<PlanId> PlanTable::allIds()
{
    std::vector<PlanId> ids;
    for (Statement statement = m_database.query("SELECT id FROM plans"); statement.nextRow();)
        statement.read(ids.emplace_back());
    return ids;
}

std::string PlanTable::jsonOf(const PlanRow& row) const
{
    return fromPortableJson(row.portable, m_project);
}

Plan PlanTable::planOf(const PlanRow& row) const
{
    return parsePlan(jsonOf(row), m_database.file());
}

GatedPlan PlanTable::gatedPlanOf(const PlanRow& row) const
{
    return {planOf(row),
            parseGateResults(fromPortableJson(row.staticResults, m_project), m_database.file())};
}

PlanCopy PlanTable::newCopy(TargetId target, const std::string& name)
{
    const auto targetName =
        m_database.find<std::string>("SELECT name FROM targets WHERE id = ?", target);
    if (!targetName)
        throw Error(ErrorKind::BadInput, text::projectTargetGone(m_project));
    return {PlanCopy::pathFor(m_project, *targetName, name)};
}

void PlanTable::save(PlanRow& row)
{
    withColumns(row, [&](const auto&... values) {
        const std::vector<char> slots(sizeof...(values), '?');
        const std::string list = fmt::to_string(fmt::join(slots, ", "));
        if (row.id != 0) {
            m_database.run(fmt::format("UPDATE plans SET ({}) = ({}) WHERE id = ?", columns, list),
                           values..., row.id);
            return;
        }
        m_database.run(fmt::format("INSERT INTO plans ({}) VALUES ({})", columns, list), values...);
        row.id = m_database.lastInsertedRow();
    });
}

void PlanTable::remove(PlanId id)
{
    m_database.run("DELETE FROM plans WHERE id = ?", id);
}

std::optional<PlanRow> PlanTable::rowIn(Statement statement)
{
    if (!statement.nextRow())
        return std::nullopt;
    PlanRow row;
    withColumns(row, [&](auto&... values) { statement.read(row.id, values...); });
    row.copy.file = newCopy(row.target, row.name).file;
    return row;
}

} // namespace assay::sqlite
