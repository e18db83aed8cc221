CREATE TABLE "preferences" (
	"project_id" bigint NOT NULL,
	"answer_key" text NOT NULL,
	"other_key" text NOT NULL,
	"reviewer" text NOT NULL,
	"lean" bigint NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "preferences_project_id_answer_key_other_key_reviewer_pk" PRIMARY KEY("project_id","answer_key","other_key","reviewer")
);
--> statement-breakpoint
ALTER TABLE "reviews" ADD COLUMN "picked" text;--> statement-breakpoint
ALTER TABLE "reviews" ADD COLUMN "tags" text;--> statement-breakpoint
ALTER TABLE "preferences" ADD CONSTRAINT "preferences_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;