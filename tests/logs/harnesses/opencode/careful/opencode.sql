CREATE TABLE `message` (
          `id` text PRIMARY KEY,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_message_session_id_session_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session`(`id`) ON DELETE CASCADE
        );
INSERT INTO "message" VALUES('msg_2df481d40001aazaXwTbEfzj9R','ses_d20b7e48fffeKFinF62MXTSrsA',1799042374976,1799042380937,'{"role":"user","time":{"created":1799042374976},"agent":"build","model":{"providerID":"local","modelID":"scripted"},"summary":{"diffs":[{"file":"tax.py","patch":"Index: tax.py\n===================================================================\n--- tax.py\t\n+++ tax.py\t\n@@ -1,1 +1,1 @@\n-RATE = 0.19\n+RATE = 0.2\n","additions":1,"deletions":1,"status":"modified"}]}}');
INSERT INTO "message" VALUES('msg_2df4826f7001LfYrhrCfJQ2D2S','ses_d20b7e48fffeKFinF62MXTSrsA',1799042377463,1799042379549,'{"parentID":"msg_2df481d40001aazaXwTbEfzj9R","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/app/shop","root":"/app/shop"},"cost":0,"tokens":{"total":15,"input":10,"output":5,"reasoning":0,"cache":{"write":0,"read":0}},"modelID":"scripted","providerID":"local","time":{"created":1799042377463,"completed":1799042379548},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2df482f2e001HbdfMH3xnBMtdy','ses_d20b7e48fffeKFinF62MXTSrsA',1799042379566,1799042379966,'{"parentID":"msg_2df481d40001aazaXwTbEfzj9R","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/app/shop","root":"/app/shop"},"cost":0,"tokens":{"total":15,"input":10,"output":5,"reasoning":0,"cache":{"write":0,"read":0}},"modelID":"scripted","providerID":"local","time":{"created":1799042379566,"completed":1799042379963},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2df4830c00017bZ4lak8YkL5yD','ses_d20b7e48fffeKFinF62MXTSrsA',1799042379968,1799042380723,'{"parentID":"msg_2df481d40001aazaXwTbEfzj9R","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/app/shop","root":"/app/shop"},"cost":0,"tokens":{"total":15,"input":10,"output":5,"reasoning":0,"cache":{"write":0,"read":0}},"modelID":"scripted","providerID":"local","time":{"created":1799042379968,"completed":1799042380722},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2df4833b5001KGHq6f39jkUbJy','ses_d20b7e48fffeKFinF62MXTSrsA',1799042380725,1799042381008,'{"parentID":"msg_2df481d40001aazaXwTbEfzj9R","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/app/shop","root":"/app/shop"},"cost":0,"tokens":{"total":15,"input":10,"output":5,"reasoning":0,"cache":{"write":0,"read":0}},"modelID":"scripted","providerID":"local","time":{"created":1799042380725,"completed":1799042381007},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2df481d56001lEmnSlfrT7p0Ld','msg_2df481d40001aazaXwTbEfzj9R','ses_d20b7e48fffeKFinF62MXTSrsA',1799042375016,1799042375026,'{"type":"text","text":"Set the tax rate to 0.2, and run the tests."}');
INSERT INTO "part" VALUES('prt_2df482e68001NXAybuAUFL5I0l','msg_2df4826f7001LfYrhrCfJQ2D2S','ses_d20b7e48fffeKFinF62MXTSrsA',1799042379369,1799042379373,'{"snapshot":"ba4efe0cffe14279362824d360548e9cb9465d1c","type":"step-start"}');
INSERT INTO "part" VALUES('prt_2df482e6f001xW2A70YAR6q7pG','msg_2df4826f7001LfYrhrCfJQ2D2S','ses_d20b7e48fffeKFinF62MXTSrsA',1799042379376,1799042379435,'{"type":"tool","tool":"read","callID":"call_2","state":{"status":"completed","input":{"filePath":"/app/shop/tax.py"},"output":"<path>/app/shop/tax.py</path>\n<type>file</type>\n<content>\n1: RATE = 0.19\n\n(End of file - total 1 lines)\n</content>","metadata":{"preview":"RATE = 0.19","truncated":false,"loaded":[],"display":{"type":"file","path":"/app/shop/tax.py","text":"RATE = 0.19","lineStart":1,"lineEnd":1,"totalLines":1,"truncated":false}},"title":"tax.py","time":{"start":1799042379396,"end":1799042379432}}}');
INSERT INTO "part" VALUES('prt_2df482ef3001LPffVBtxuWBh4i','msg_2df4826f7001LfYrhrCfJQ2D2S','ses_d20b7e48fffeKFinF62MXTSrsA',1799042379507,1799042379512,'{"reason":"tool-calls","snapshot":"ba4efe0cffe14279362824d360548e9cb9465d1c","type":"step-finish","tokens":{"total":15,"input":10,"output":5,"reasoning":0,"cache":{"write":0,"read":0}},"cost":0}');
INSERT INTO "part" VALUES('prt_2df482faa001D1RjWeiUpOzX64','msg_2df482f2e001HbdfMH3xnBMtdy','ses_d20b7e48fffeKFinF62MXTSrsA',1799042379690,1799042379691,'{"snapshot":"ba4efe0cffe14279362824d360548e9cb9465d1c","type":"step-start"}');
INSERT INTO "part" VALUES('prt_2df482fb6001gy93tQs7TQf4cy','msg_2df482f2e001HbdfMH3xnBMtdy','ses_d20b7e48fffeKFinF62MXTSrsA',1799042379702,1799042379830,'{"type":"tool","tool":"edit","callID":"call_3","state":{"status":"completed","input":{"filePath":"/app/shop/tax.py","oldString":"RATE = 0.19","newString":"RATE = 0.2"},"output":"Edit applied successfully.","metadata":{"diagnostics":{},"diff":"Index: /app/shop/tax.py\n===================================================================\n--- /app/shop/tax.py\n+++ /app/shop/tax.py\n@@ -1,1 +1,1 @@\n-RATE = 0.19\n+RATE = 0.2\n","filediff":{"file":"/app/shop/tax.py","patch":"Index: /app/shop/tax.py\n===================================================================\n--- /app/shop/tax.py\n+++ /app/shop/tax.py\n@@ -1,1 +1,1 @@\n-RATE = 0.19\n+RATE = 0.2\n","additions":1,"deletions":1},"truncated":false},"title":"tax.py","time":{"start":1799042379723,"end":1799042379824}}}');
INSERT INTO "part" VALUES('prt_2df483082001Nvi06qYu42puSZ','msg_2df482f2e001HbdfMH3xnBMtdy','ses_d20b7e48fffeKFinF62MXTSrsA',1799042379906,1799042379907,'{"reason":"tool-calls","snapshot":"ac818a76da62ccc69014c756ce9a7d291c9f101f","type":"step-finish","tokens":{"total":15,"input":10,"output":5,"reasoning":0,"cache":{"write":0,"read":0}},"cost":0}');
INSERT INTO "part" VALUES('prt_2df4830b6001QSfYq783qORPxt','msg_2df482f2e001HbdfMH3xnBMtdy','ses_d20b7e48fffeKFinF62MXTSrsA',1799042379958,1799042379959,'{"type":"patch","hash":"ba4efe0cffe14279362824d360548e9cb9465d1c","files":["/app/shop/tax.py"]}');
INSERT INTO "part" VALUES('prt_2df483131001srpNIXPO1ZFurT','msg_2df4830c00017bZ4lak8YkL5yD','ses_d20b7e48fffeKFinF62MXTSrsA',1799042380081,1799042380086,'{"snapshot":"ac818a76da62ccc69014c756ce9a7d291c9f101f","type":"step-start"}');
INSERT INTO "part" VALUES('prt_2df4831370012PNrNQuds1n5Ob','msg_2df4830c00017bZ4lak8YkL5yD','ses_d20b7e48fffeKFinF62MXTSrsA',1799042380088,1799042380642,'{"type":"tool","tool":"bash","callID":"call_4","state":{"status":"completed","input":{"command":"python3 -B -m unittest","description":"Run it"},"output":".\n----------------------------------------------------------------------\nRan 1 test in 0.011s\n\nOK\n","metadata":{"output":".\n----------------------------------------------------------------------\nRan 1 test in 0.011s\n\nOK\n","exit":0,"truncated":false},"title":"python3 -B -m unittest","time":{"start":1799042380103,"end":1799042380639}}}');
INSERT INTO "part" VALUES('prt_2df48338e001c79Hn8T1NKh9Lo','msg_2df4830c00017bZ4lak8YkL5yD','ses_d20b7e48fffeKFinF62MXTSrsA',1799042380687,1799042380687,'{"reason":"tool-calls","snapshot":"ac818a76da62ccc69014c756ce9a7d291c9f101f","type":"step-finish","tokens":{"total":15,"input":10,"output":5,"reasoning":0,"cache":{"write":0,"read":0}},"cost":0}');
INSERT INTO "part" VALUES('prt_2df48344b00198D0kNQ66aPQSM','msg_2df4833b5001KGHq6f39jkUbJy','ses_d20b7e48fffeKFinF62MXTSrsA',1799042380875,1799042380878,'{"snapshot":"ac818a76da62ccc69014c756ce9a7d291c9f101f","type":"step-start"}');
INSERT INTO "part" VALUES('prt_2df483453001jOfeaw2UNBN6Kz','msg_2df4833b5001KGHq6f39jkUbJy','ses_d20b7e48fffeKFinF62MXTSrsA',1799042380883,1799042380890,'{"type":"text","text":"I set the rate to 0.2 in tax.py. The tests pass.","time":{"start":1799042380883,"end":1799042380885}}');
INSERT INTO "part" VALUES('prt_2df4834b2001H9NZ41JNqN2lhl','msg_2df4833b5001KGHq6f39jkUbJy','ses_d20b7e48fffeKFinF62MXTSrsA',1799042380979,1799042380979,'{"reason":"stop","snapshot":"ac818a76da62ccc69014c756ce9a7d291c9f101f","type":"step-finish","tokens":{"total":15,"input":10,"output":5,"reasoning":0,"cache":{"write":0,"read":0}},"cost":0}');
CREATE TABLE `session` (
          `id` text PRIMARY KEY,
          `project_id` text NOT NULL,
          `workspace_id` text,
          `parent_id` text,
          `slug` text NOT NULL,
          `directory` text NOT NULL,
          `path` text,
          `title` text NOT NULL,
          `version` text NOT NULL,
          `share_url` text,
          `summary_additions` integer,
          `summary_deletions` integer,
          `summary_files` integer,
          `summary_diffs` text,
          `metadata` text,
          `cost` real DEFAULT 0 NOT NULL,
          `tokens_input` integer DEFAULT 0 NOT NULL,
          `tokens_output` integer DEFAULT 0 NOT NULL,
          `tokens_reasoning` integer DEFAULT 0 NOT NULL,
          `tokens_cache_read` integer DEFAULT 0 NOT NULL,
          `tokens_cache_write` integer DEFAULT 0 NOT NULL,
          `revert` text,
          `permission` text,
          `agent` text,
          `model` text,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `time_compacting` integer,
          `time_archived` integer,
          CONSTRAINT `fk_session_project_id_project_id_fk` FOREIGN KEY (`project_id`) REFERENCES `project`(`id`) ON DELETE CASCADE
        );
INSERT INTO "session" VALUES('ses_d20b7e48fffeKFinF62MXTSrsA','1e79f4830eb2c499c9d0be4d04b36036829ba0a8',NULL,NULL,'lucky-moon','/app/shop','','That is all.','1.19.5',NULL,0,0,0,NULL,NULL,0.0,40,20,0,0,0,NULL,'[{"permission":"question","pattern":"*","action":"deny"},{"permission":"plan_enter","pattern":"*","action":"deny"},{"permission":"plan_exit","pattern":"*","action":"deny"}]','build','{"id":"scripted","providerID":"local","variant":"default"}',1799042374512,1799042381016,NULL,NULL);
CREATE TABLE `session_message` (
          `id` text PRIMARY KEY,
          `session_id` text NOT NULL,
          `type` text NOT NULL,
          `seq` integer NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_session_message_session_id_session_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session`(`id`) ON DELETE CASCADE
        );
