// One minimisation as it goes: its figures, its tree of tests, and how it ended.
#pragma once

#include "engine/minimise/live_feed.h"

#include <QTimer>
#include <QWidget>

#include <functional>

class QPushButton;
class QStackedWidget;

namespace assay::ui {

class Banner;
class LiveTree;
class PageHeader;

// A minimisation that is running somewhere.
struct FeedSource {
    std::function<std::string()> takeNews; // what it has written since the last call
    std::function<bool()> isAlive;
    std::function<void()> cancel;
};

class RunPanel : public QWidget {
    Q_OBJECT

public:
    RunPanel();

    void follow(FeedSource source);
    bool isRunning() const { return m_timer.isActive(); }
    const LiveRun& run() const { return m_reader.run(); }

Q_SIGNALS:
    void ended();

private:
    void catchUp();
    void showRun();

    FeedSource m_source;
    FeedReader m_reader;
    QTimer m_timer;
    PageHeader* m_header;
    QPushButton* m_cancel;
    Banner* m_banner;
    LiveTree* m_tree;
    QStackedWidget* m_pages;
};

} // namespace assay::ui
