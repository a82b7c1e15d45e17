#include "diorama/scene/attachments.h"

#include "diorama/core/fail.h"
#include "diorama/scene/scene_data.h"

namespace dio {
namespace {

struct Callback {
    std::function<void(Node&, const Tick&)> update;
};

}  // namespace

void Attachments::add(const std::shared_ptr<Attachment>& attachment) {
    if (attachment->type->update != nullptr) behaviors_.push_back(attachment);
    if (attachment->type->apply != nullptr) effects_.push_back(attachment);
    if (attachment->type->settle != nullptr) settlers_.push_back(attachment);
}

void Attachments::detach(Attachment& attachment) {
    attachment.detached = true;
    ++detached_;
}

void Attachments::tidy() {
    if (2 * detached_ > behaviors_.size() + effects_.size()) sweep();
}

void Attachments::detach_all() {
    for (const List* list : {&behaviors_, &effects_}) {
        for (const auto& attachment : *list) detach(*attachment);
    }
}

void Attachments::sweep() {
    if (visiting_ || detached_ == 0) return;
    detached_ = 0;
    List doomed;
    for (List* list : {&behaviors_, &effects_, &settlers_}) {
        std::erase_if(*list, [&](const auto& attachment) {
            if (attachment->detached) doomed.push_back(attachment);
            return attachment->detached;
        });
    }
}

AnyAttached::operator bool() const {
    const auto attachment = attachment_.lock();
    return attachment && !attachment->detached;
}

void AnyAttached::detach() const {
    const auto attachment = attachment_.lock();
    if (!attachment || attachment->detached) return;
    SceneData& scene = locate(attachment->node).scene;
    scene.detach(*attachment);
    scene.attachments.tidy();
}

Object& AnyAttached::value() const {
    const auto attachment = attachment_.lock();
    if (!attachment || attachment->detached) fail("Attached: the behavior or effect is not attached to a node");
    locate(attachment->node).scene.world.note_change();
    return *attachment->value;
}

std::weak_ptr<Attachment> Node::attach(const Type& type, std::unique_ptr<Object> value) const {
    const auto [scene, id] = locate(*this);
    if (type.update == nullptr && type.apply == nullptr) fail("Node.attach: {} is no behavior or effect", type.name());
    type.properties->check(*value);
    const auto attachment = std::make_shared<Attachment>(Attachment{&type, type.kind, std::move(value), *this});
    scene.extras_for(id).attachments.push_back(attachment);
    scene.attachments.add(attachment);
    scene.world.note_change();
    return attachment;
}

AnyAttached Node::on_update(std::function<void(Node&, const Tick&)> update) const {
    if (!update) fail("Node.on_update: the function is empty");
    return attach(Callback{std::move(update)});
}

std::weak_ptr<Attachment> Node::attached(const Type& type) const {
    const auto [scene, id] = locate(*this);
    for (const auto& attachment : scene.extras(id).attachments) {
        if (attachment->type == &type) return attachment;
    }
    return {};
}

}  // namespace dio
