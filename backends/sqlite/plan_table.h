// The rows of a project's plans. A caller that writes holds a Transaction.
#pragma once

#include "backends/sqlite/database.h"
#include "backends/sqlite/plan_copy.h"
#include "engine/project/project.h"

namespace assay::sqlite {

// A plan with the text that it is stored as.
struct PlanText {
    PlanText(GatedPlan plan, const Path& project);

    GatedPlan gated;
    std::string json;
    std::string portable;
    std::string content; // the digest of `portable`
};

struct PlanRow {
    PlanId id = 0; // 0: not stored yet
    TargetId target = 0;
    std::string name;
    std::string content;
    std::string addedName;
    std::string addedContent;
    std::optional<std::string> shippedContent;
    std::string portable;
    std::string staticResults;
    PlanCopy copy;

    bool isEdited() const { return content != addedContent; }
};

class PlanTable {
public:
    PlanTable(Database& database, Path project)
        : m_database(database), m_project(std::move(project))
    {
    }

    std::optional<PlanRow> find(PlanId id);
    std::optional<PlanRow> find(TargetId target, const std::string& name);
    PlanRow require(PlanId id); // throws Error if it has been removed
    std::vector<PlanId> allIds();

    std::string jsonOf(const PlanRow& row) const;
    Plan planOf(const PlanRow& row) const;
    GatedPlan gatedPlanOf(const PlanRow& row) const;
    PlanCopy newCopy(TargetId target, const std::string& name);

    // Inserts the row, or updates it.
    void save(PlanRow& row);
    void remove(PlanId id);

private:
    std::optional<PlanRow> rowIn(Statement statement);

    Database& m_database;
    Path m_project;
};

} // namespace assay::sqlite
