// Implements the C stubs of a project with awkward names, and checks that they reach its keys.
#include "game-nodes.h"

int32_t tick_add_up(void* user, const st_node* node) {
    const st_value item = {.type = ST_INT, .number = get_add_up__class_2(node)};
    (void)user;
    set_add_up__class(node, get_add_up__class(node) + get_add_up__class_2(node));
    set_add_up__items(node, &item, 1);
    set_add_up__said(node, get_add_up__mood(node));
    return ST_SUCCESS;
}

int32_t tick_add_up_2(void* user, const st_node* node) {
    return user != NULL && node->actor == 1 ? ST_SUCCESS : ST_FAILURE;
}

int32_t tick_node_3_t(void* user, const st_node* node) {
    int32_t status = ST_FAILURE;
    (void)user;
    st_tick_child(node, 0, &status);
    return status;
}

#define COUNTING(name)                                                                             \
    void name(void* user, const st_node* node) {                                                   \
        *(int*)user += (int)node->actor;                                                           \
    }
COUNTING(start_add_up)
COUNTING(stop_add_up)
COUNTING(start_node_3_t)
COUNTING(stop_node_3_t)

int main(void) {
    int calls = 0;
    st_node_def nodes[GAME_NODE_COUNT];
    describe_game_nodes(nodes, &calls);
    st_run_def def = {.size = sizeof def, .nodes = nodes, .node_count = GAME_NODE_COUNT};
    st_run run = {0};
    st_bundle_open("game.json", &def.bundle);
    st_create_hosted(&def, NULL, &run);
    st_step(run);
    st_step(run);
    st_value total = {0};
    st_value word = {.text = ""};
    st_value item = {0};
    size_t count = 0;
    st_get_key(run, &(st_key){.name = "total"}, &total);
    st_get_key(run, &(st_key){.name = "word"}, &word);
    st_get_list(run, &(st_key){.name = "bag"}, &item, 1, &count);
    return !(total.number == 14 && strcmp(word.text, "angry") == 0 && count == 1 &&
             item.number == 7 && calls == 4);
}
