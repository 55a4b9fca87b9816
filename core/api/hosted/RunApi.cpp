#include "api/hosted/Run.h"

using namespace sandtable;

st_result st_end(st_run run) {
    return guarded([&] {
        HandleTable<Run>::all().at(run.id)->requireIdle(true);
        HandleTable<Run>::all().remove(run.id);
    });
}

st_result st_step(st_run run) {
    return changing(run, [](Run& own) { own.step(); });
}

st_result st_get_run(st_run run, st_run_info* info) {
    return reading(run, [&](Run& own) {
        const Stage& stage = own.stage();
        sized(info, "info") = {sizeof(st_run_info), stage.tick(), stage.tickRate(),
                               own.customs().text(stage.level().id.text())};
    });
}

st_result st_hash(st_run run, uint64_t* hash) {
    return changing(run, [&](Run& own) { required(hash, "hash") = own.stage().stateHash(); });
}

st_result st_get_unbound(st_run run, size_t index, const char** name) {
    return reading(run, [&](Run& own) {
        const bool isThere = index < own.unbound().size();
        required(name, "name") = isThere ? own.customs().text(own.unbound()[index]) : "";
        return isThere ? ST_OK : ST_EMPTY;
    });
}

st_result st_save(st_run run, const void** bytes, size_t* size) {
    return changing(run, [&](Run& own) {
        required(bytes, "bytes");
        required(size, "size");
        const std::string& saved = own.save();
        *bytes = saved.data();
        *size = saved.size();
    });
}

st_result st_load(st_run run, const void* bytes, size_t size) {
    return changing(
        run,
        [&](Run& own) {
            const std::span saved = requiredItems(static_cast<const char*>(bytes), size, "bytes");
            own.load({saved.data(), saved.size()});
        },
        true);
}

st_result st_reload(st_run run, st_bundle bundle) {
    return changing(run,
                    [&](Run& own) { own.reload(*HandleTable<OpenBundle>::all().at(bundle.id)); });
}

st_result st_trace(st_run run, const char* file) {
    return changing(run, [&](Run& own) { own.trace(file); });
}

st_result st_poll_log(st_run run, st_log_line* line) {
    return changing(run, [&](Run& own) {
        st_log_line& given = sized(line, "line");
        const LogLine* next = own.nextLogLine();
        if (next == nullptr) {
            return ST_EMPTY;
        }
        given = {sizeof(st_log_line), handleOf(next->author), own.customs().text(next->text),
                 own.customs().text(next->code)};
        return ST_OK;
    });
}
