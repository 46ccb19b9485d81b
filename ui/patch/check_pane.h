// One patch check: its verdict, and the evidence in tabs.
#pragma once

#include "model/patch/patch_check.h"

#include <QWidget>

#include <memory>

class QTabWidget;
class QVBoxLayout;

namespace assay::ui {

class DiffPane;
class FaultTable;
class RegionPane;
class Session;
class Sheet;
class SourceWindow;

class CheckPane : public QWidget {
public:
    explicit CheckPane(Session& session);

    void present(std::shared_ptr<const PatchCheck> check);

private:
    QWidget* makeOverview();
    QWidget* makeVerdict();
    void showFault(std::size_t fault);
    void showSource(const RegionFunction& function);

    Session& m_session;
    std::shared_ptr<const PatchCheck> m_check;
    QVBoxLayout* m_top;
    QWidget* m_verdict = nullptr;
    QTabWidget* m_tabs;
    FaultTable* m_table;
    DiffPane* m_diff;
    RegionPane* m_region;
    Sheet* m_faults;
    Sheet* m_gaps;
    Sheet* m_attempts;
    std::vector<QWidget*> m_faultCards;
    SourceWindow* m_source = nullptr;
};

} // namespace assay::ui
