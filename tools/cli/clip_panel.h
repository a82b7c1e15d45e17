#pragma once

#include "commands.h"

namespace cli {

/// The viewer's list of clips and its time line, which steer all the scene's actors together.
class ClipPanel {
public:
    explicit ClipPanel(dio::App& app) : app_(app) {}

    /// Finds the actors of a scene that has been loaded anew.
    void attach();
    /// Returns whether the panel has taken the mouse.
    bool handle(const dio::InputEvent& event);
    [[nodiscard]] bool is_scrubbing() const { return scrubbing_; }
    /// Once in each pass of the loop.
    void refresh();
    /// The one that plays, for the window's title; empty at rest.
    [[nodiscard]] std::string clip() const { return actors_.empty() || !actors_[0] ? "" : actors_[0].clip(); }

private:
    void press(dio::Key key);
    void choose(int row);
    void show_frame(double frame);
    [[nodiscard]] int chosen_row() const;
    [[nodiscard]] const dio::Clip& playing() const;

    dio::App& app_;
    std::vector<dio::Ref<dio::Actor>> actors_;
    std::vector<std::shared_ptr<const dio::Clip>> rows_;  ///< The rest pose, and then the first actor's clips.
    dio::Node hud_;
    std::vector<dio::Ref<dio::HudText>> labels_;
    dio::Ref<dio::HudText> caption_;
    dio::Ref<dio::HudSprite> track_;
    dio::Ref<dio::HudSprite> progress_;
    int first_row_ = 0;
    bool bones_ = false;
    bool scrubbing_ = false;
};

}  // namespace cli
