#include "backends/sqlite/plan_store.h"

#include "backends/sqlite/portable_json.h"
#include "backends/sqlite/standing_table.h"
#include "engine/static_gates/static_gates.h"
#include "model/file/digest.h"
#include "model/format/certificate_file.h"
#include "model/format/plan_file.h"
#include "model/message/texts/project.def"

namespace assay::sqlite {
namespace {

// None while the copy does not parse or names another plan: the row then keeps its last good state.
std::optional<Plan> planInHandEdit(const PlanRow& row, std::string bytes)
{
    try {
        Plan plan = parsePlan(decodeText(std::move(bytes)), row.copy.file);
        return plan.name == row.name ? std::optional(std::move(plan)) : std::nullopt;
    } catch (const FormatError&) {
        return std::nullopt;
    }
}

GatedPlan numbered(GatedPlan gated, int number)
{
    if (number > 1)
        gated.plan.name += "_" + std::to_string(number);
    return gated;
}

} // namespace

PlanStore::PlanStore(Database& database, const Path& project)
    : m_database(database),
      m_project(project),
      m_plans(database, project),
      m_certificates(database, project)
{
}

std::vector<StoredPlan> PlanStore::add(TargetId target, std::span<const GatedPlan> plans)
{
    Transaction transaction(m_database);
    std::vector<StoredPlan> stored;
    std::set<PlanId> justAdded;
    for (const GatedPlan& plan : plans) {
        stored.push_back(addOne(target, plan, justAdded));
        justAdded.insert(stored.back().id);
    }
    transaction.commit();
    return stored;
}

StoredPlan PlanStore::addOne(TargetId target, const GatedPlan& plan,
                             const std::set<PlanId>& justAdded)
{
    for (int number = 1;; ++number) {
        const PlanText text(numbered(plan, number), m_project);
        const std::string& name = text.gated.plan.name;
        std::optional<PlanRow> row = m_plans.find(target, name);
        if (row)
            reconcile(*row);
        else
            row = PlanRow{.target = target,
                          .addedName = plan.plan.name,
                          .copy = m_plans.newCopy(target, name)};

        if (row->content == text.content) {
            write(*row, text);
            return {row->id, target, text.gated.plan, row->copy.file};
        }
        const bool mustBeKept = row->isEdited() || row->addedName != plan.plan.name ||
                                justAdded.contains(row->id) ||
                                (row->id != 0 && row->copy.handEdit());
        if (!mustBeKept) {
            row->addedContent = text.content;
            return writeWithCopy(*row, text);
        }
    }
}

StoredPlan PlanStore::update(PlanId id, const GatedPlan& plan)
{
    const PlanText text(plan, m_project);
    parsePlan(text.json, plan.plan.name); // one past the format's limits could not be opened again

    Transaction transaction(m_database);
    PlanRow row = m_plans.require(id);
    const PlanCopy oldCopy = row.copy;
    const bool renamed = plan.plan.name != row.name;
    if (renamed) {
        if (m_plans.find(row.target, plan.plan.name))
            throw Error(ErrorKind::BadInput, text::projectNameTaken(plan.plan.name));
        row.copy = m_plans.newCopy(row.target, plan.plan.name);
    }
    StoredPlan stored = writeWithCopy(row, text);
    if (renamed)
        oldCopy.remove();
    transaction.commit();
    return stored;
}

void PlanStore::remove(PlanId id)
{
    Transaction transaction(m_database);
    if (const auto row = m_plans.find(id)) {
        m_plans.remove(id);
        row->copy.remove();
    }
    transaction.commit();
}

std::optional<StoredPlan> PlanStore::load(PlanId id)
{
    std::optional<PlanRow> row = m_plans.find(id);
    if (row && !m_database.isReadOnly() && (!row->copy.exists() || row->copy.handEdit())) {
        // It may have been another program in the middle of a write, so look again under the lock.
        Transaction transaction(m_database);
        row = m_plans.find(id);
        if (row)
            reconcile(*row);
        transaction.commit();
    }
    if (!row)
        return std::nullopt;
    return StoredPlan{id, row->target, m_plans.planOf(*row), row->copy.file};
}

Path PlanStore::saveCertificate(PlanId id, const Certificate& certificate)
{
    Transaction transaction(m_database);
    const PlanRow row = m_plans.require(id);
    const GatedPlan gated = m_plans.gatedPlanOf(row);
    Path file = m_certificates.add(row, gated.plan, certificate);
    refreshStanding(row, gated);
    transaction.commit();
    return file;
}

std::optional<StoredCertificate> PlanStore::certificate(PlanId id)
{
    const auto row = m_plans.find(id);
    return row ? m_certificates.ownOf(*row, m_plans.planOf(*row)) : std::nullopt;
}

void PlanStore::setShipped(PlanId id, bool shipped)
{
    Transaction transaction(m_database);
    if (auto row = m_plans.find(id)) {
        row->shippedContent = shipped ? std::optional(row->content) : std::nullopt;
        m_plans.save(*row);
        refreshStanding(*row, m_plans.gatedPlanOf(*row));
    }
    transaction.commit();
}

void PlanStore::rewriteCopiesIfMoved()
{
    const std::string here = sha256(m_project.string());
    if (m_database.isReadOnly() ||
        m_database.find<std::string>("SELECT folder_sha256 FROM place") == here)
        return;
    Transaction transaction(m_database);
    for (const PlanId id : m_plans.allIds()) {
        if (PlanRow row = m_plans.require(id); !row.copy.handEdit())
            rewriteCopy(row);
    }
    m_database.run("REPLACE INTO place (rowid, folder_sha256) VALUES (1, ?)", here);
    transaction.commit();
}

// The copy comes first: after a kill between the two, it is taken up as if edited by hand.
StoredPlan PlanStore::writeWithCopy(PlanRow& row, const PlanText& text)
{
    row.copy.write(text.json);
    write(row, text);
    return {row.id, row.target, text.gated.plan, row.copy.file};
}

void PlanStore::write(PlanRow& row, const PlanText& text)
{
    row.name = text.gated.plan.name;
    row.content = text.content;
    row.portable = text.portable;
    row.staticResults = toPortableJson(gateResultsToJson(text.gated.staticResults), m_project);
    m_plans.save(row);
    refreshStanding(row, text.gated);
}

void PlanStore::refreshStanding(const PlanRow& row, const GatedPlan& gated)
{
    const auto own = m_certificates.ownOf(row, gated.plan);
    Standing standing =
        standingOf(gated.plan, gated.staticResults, own ? &own->certificate : nullptr);
    standing.id = row.id;
    standing.shipped = row.shippedContent == row.content;
    writeStanding(m_database, row.target, standing);
}

void PlanStore::reconcile(PlanRow& row)
{
    if (!row.copy.exists()) {
        rewriteCopy(row);
    } else if (auto bytes = row.copy.handEdit()) {
        if (const auto plan = planInHandEdit(row, std::move(*bytes)))
            write(row, PlanText({*plan, validate(*plan)}, m_project));
    }
}

void PlanStore::rewriteCopy(PlanRow& row)
{
    row.copy.write(m_plans.jsonOf(row));
    m_plans.save(row);
}

} // namespace assay::sqlite
