// Keeps a plan's row, its readable copy, its certificates and its standing in step with each other.
// Each call is one transaction, and has the meaning of its namesake in Project.
#pragma once

#include "backends/sqlite/certificate_table.h"

#include <set>

namespace assay::sqlite {

class PlanStore {
public:
    PlanStore(Database& database, const Path& project);

    std::vector<StoredPlan> add(TargetId target, std::span<const GatedPlan> plans);
    StoredPlan update(PlanId id, const GatedPlan& plan);
    void remove(PlanId id);
    std::optional<StoredPlan> load(PlanId id);

    Path saveCertificate(PlanId id, const Certificate& certificate);
    std::optional<StoredCertificate> certificate(PlanId id);
    void setShipped(PlanId id, bool shipped);

    // After a move the copies still name the old folder.
    void rewriteCopiesIfMoved();

private:
    StoredPlan addOne(TargetId target, const GatedPlan& plan, const std::set<PlanId>& justAdded);
    StoredPlan writeWithCopy(PlanRow& row, const PlanText& text);
    void write(PlanRow& row, const PlanText& text);
    void refreshStanding(const PlanRow& row, const GatedPlan& gated);

    // Makes the row follow a copy that was edited by hand, and puts back a copy that was deleted.
    void reconcile(PlanRow& row);
    void rewriteCopy(PlanRow& row);

    Database& m_database;
    Path m_project;
    PlanTable m_plans;
    CertificateTable m_certificates;
};

} // namespace assay::sqlite
