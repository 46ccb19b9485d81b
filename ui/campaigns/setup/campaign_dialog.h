// A new campaign, as a form and as its YAML file. Whichever was edited last is what runs, so a file
// that is only opened keeps its comments and its line numbers.
#pragma once

#include "engine/campaign/campaigns.h"
#include "ui/campaigns/setup/offers.h"
#include "ui/plans/document/latest_answer.h"

#include <QDialog>

class QLabel;
class QListWidget;
class QPushButton;
class QTabWidget;

namespace assay::ui {

class Banner;
class CampaignBook;
class CodeEditor;
class SpecForm;

class CampaignDialog : public QDialog {
    Q_OBJECT

public:
    CampaignDialog(CampaignBook& book, QWidget* parent, const CampaignOffers& offers,
                   const CampaignSpec& spec);

    void openFile(const Path& file);

private:
    QLayout* makeButtons();
    void check(std::function<void()> then = {});
    void present(CampaignFile checked, const std::string& yaml);
    void listMistakes();
    void saveAs(const Path& file);
    void start();
    void complain(const Error& error);

    CampaignBook& m_book;
    Banner* m_problem;
    QTabWidget* m_tabs;
    SpecForm* m_form;
    CodeEditor* m_yaml;
    QListWidget* m_mistakes;
    QLabel* m_summary;
    QPushButton* m_start;
    LatestAnswer m_checking;
    Path m_file; // what the text's paths are relative to; empty until one is opened
    bool m_textLeads = false;
    CampaignFile m_checked;
};

} // namespace assay::ui
